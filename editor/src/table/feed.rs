//! Where a race's views come from, and where its commands go: a match on this computer, or a seat at an online table.

use chicane::{Action, Command, Diagnostic, Match, MatchView};
use egui::Context;

use super::host::Host;
use super::remote_seat::RemoteSeat;
use super::request::Control;
use super::settings::{Speed, TableSettings};

pub enum Feed {
    Local(Box<Host>),
    Remote(Box<RemoteSeat>),
}

/// The match has changed, or has failed to, and its views must be asked for again.
#[derive(Default)]
pub struct News {
    pub fault: Option<Diagnostic>,
    /// How many times longer than usual it takes to act out. With 0 it is over at once.
    pub slowness: f64,
    /// Whether the game has gone to another moment, so that nothing leads from the last one to this.
    pub is_jump: bool,
    /// Whether a person has made a move that no file holds.
    pub is_unsaved: bool,
}

impl From<Host> for Feed {
    fn from(host: Host) -> Self {
        Self::Local(Box::new(host))
    }
}

impl From<RemoteSeat> for Feed {
    fn from(seat: RemoteSeat) -> Self {
        Self::Remote(Box::new(seat))
    }
}

impl Feed {
    /// What runs the match, if this computer does.
    pub fn host(&self) -> Option<&Host> {
        match self {
            Self::Local(host) => Some(host),
            Self::Remote(_) => None,
        }
    }

    /// The match with all its secrets, which an online table keeps to itself.
    pub fn whole_match(&self) -> Option<&Match> {
        self.host().map(Host::whole_match)
    }

    pub fn is_remote(&self) -> bool {
        self.host().is_none()
    }

    /// Whether this screen decides what follows the race, and can have its save.
    pub fn is_in_charge(&self) -> bool {
        match self {
            Self::Local(_) => true,
            Self::Remote(seat) => seat.is_host,
        }
    }

    /// Whether a move is being worked out, or is on its way.
    pub fn is_playing(&self) -> bool {
        match self {
            Self::Local(host) => host.is_playing(),
            Self::Remote(seat) => seat.is_behind(),
        }
    }

    pub fn wants_to_play(&self, speed: Speed) -> bool {
        self.host().is_some_and(|host| host.wants_to_play(speed))
    }

    /// Stops the game where it stands. An online table waits for nobody's window.
    pub fn pause(&mut self) {
        match self {
            Self::Local(host) => host.pause(),
            Self::Remote(_) => {}
        }
    }

    /// Lets bots and dice play, if it is their turn and this computer's job.
    pub fn play_on(&mut self, ctx: &Context, speed: Speed) {
        match self {
            Self::Local(host) if host.wants_to_play(speed) => host.start_playing(ctx, speed),
            Self::Local(_) | Self::Remote(_) => {}
        }
    }

    /// What has happened without anybody at this screen. `is_acting` says that the last news is still being shown.
    pub fn news(&mut self, settings: TableSettings, is_acting: bool) -> Option<News> {
        let slowness = settings.speed.slowness();
        match self {
            Self::Local(host) => {
                if host.arrange(settings) {
                    return Some(News::default());
                }
                let slowness = if host.is_standing_in() { 0.0 } else { slowness };
                Some(News { fault: host.finish_playing()?.err(), slowness, ..News::default() })
            }
            Self::Remote(seat) => seat.news(slowness, is_acting),
        }
    }

    pub fn obey(&mut self, control: Control, view: &MatchView, settings: TableSettings) -> Option<News> {
        match (self, control) {
            (Self::Local(host), _) => obey_here(host, control, view, settings.speed.slowness()),
            (Self::Remote(seat), Control::Answer(command)) => {
                seat.answer(command);
                None
            }
            (Self::Remote(_), _) => None,
        }
    }

    /// Brings the screen's view up to date, and the view that is acted out if that is another. Gives where the news
    /// begins in the log that is acted out.
    pub fn refresh(&mut self, view: &mut MatchView, public: Option<&mut MatchView>) -> usize {
        match self {
            Self::Local(host) => {
                host.refresh(view);
                public.map_or(view.log.len(), |public| host.refresh_public(public))
            }
            Self::Remote(seat) => seat.refresh(view),
        }
    }
}

fn obey_here(host: &mut Host, control: Control, view: &MatchView, slowness: f64) -> Option<News> {
    let send = |host: &mut Host, command| host.send(command).err()?.0.into_iter().next();
    match control {
        Control::Answer(command) => {
            let fault = send(host, command);
            let is_a_move = fault.is_none() && command.action != Action::Uncover;
            if is_a_move {
                host.resume();
            }
            return Some(News { fault, slowness, is_unsaved: is_a_move, ..News::default() });
        }
        Control::Jump(action) => {
            host.pause();
            return Some(News {
                fault: send(host, Command::by_host(action)),
                is_jump: true,
                ..News::default()
            });
        }
        Control::Step if view.moves_made < view.moves_known => {
            host.pause();
            let fault = send(host, Command::by_host(Action::StepForward));
            return Some(News { fault, slowness, ..News::default() });
        }
        Control::Step => host.must_play_once = true,
        Control::LeaveToBot(seat) => host.leave_to_bot(seat),
        Control::Pause => host.pause(),
        Control::PlayOn => host.resume(),
    }
    None
}
