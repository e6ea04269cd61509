//! Each task gives through bytes, as in a browser's worker, just what it gives when it is run as it is.

use std::cell::{Cell, RefCell};
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use chicane::bots::Training;
use chicane::import::FitSettings;
use chicane::playtest::tune::Dial;
use chicane::playtest::{Report, SaveFile, Version, to_html, to_json};
use chicane::record::examples::run_examples;
use chicane::tasks::{
    BalanceNews, CountOdds, DecodePicture, Environment, ExportBoard, FindBalance, FindPreview, FitTrack,
    PlayOn, ReadOutlines, ReadSaves, RunExamples, RunPlaytest, Task, WriteReport, serve,
};
use chicane::{
    Action, BuiltIns, Command, Driver, ExportSettings, Format, Match, Rules, Setup, Source, Track, Viewer,
    Waiting, wire,
};
use image::{ImageFormat, Rgb, RgbImage};

use crate::track::OVAL;

type Told<T> = (Vec<<T as Task>::Progress>, <T as Task>::Output);

/// A thread remembers only what it has been sent, as a worker does.
struct Worker(Sender<Box<dyn FnOnce() + Send>>);

impl Worker {
    fn new() -> Self {
        let (sender, orders) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        thread::Builder::new().stack_size(8 << 20).spawn(|| orders.into_iter().for_each(|it| it())).unwrap();
        Self(sender)
    }

    fn run<T: Task>(&self, task: &T) -> Told<T> {
        let input = wire::to_bytes(task).unwrap();
        let (sender, answer) = mpsc::channel();
        let order = move || {
            let told = RefCell::new(Vec::new());
            let output = serve(T::NAME, &input, &|bytes| told.borrow_mut().push(bytes), &clock());
            sender.send((told.into_inner(), output.unwrap())).unwrap();
        };
        self.0.send(Box::new(order)).unwrap();
        let (told, output) = answer.recv().unwrap();
        let told = told.iter().map(|bytes| wire::from_bytes(bytes).unwrap()).collect();
        (told, wire::from_bytes(&output).unwrap())
    }
}

/// Each look at it takes a hundredth of a second.
fn clock() -> impl Fn() -> f64 {
    let looks = Cell::new(0.0);
    move || looks.replace(looks.get() + 1.0) / 100.0
}

/// As the desktop runs it.
fn directly<T: Task>(task: T) -> Told<T> {
    let told = RefCell::new(Vec::new());
    let tell = |progress| told.borrow_mut().push(progress);
    let output = task.run(&Environment { tell: &tell, seconds: &clock(), threads: 2, stop: Arc::default() });
    (told.into_inner(), output)
}

fn rules(text: &str) -> Rules {
    Rules::load(Source::new("game.rules", text), &BuiltIns).unwrap()
}

fn oval() -> Arc<Track> {
    Arc::new(Track::parse(&Source::new("oval.toml", OVAL)).unwrap())
}

/// Of one lap, with a person in the first seat.
fn race(game: &str, races: usize) -> Match {
    let rules = Rules::open(game, &BuiltIns).unwrap();
    let mut setup = Setup::new(2, Driver::Random);
    setup.seats[0].driver = Driver::Human;
    setup.seed = 5;
    setup.settings.insert("laps".to_owned(), 1);
    Match::new(&rules, vec![oval(); races], &setup).unwrap()
}

fn play_on(play: &Match) -> PlayOn {
    PlayOn { play: play.clone(), is_hurried: true, left_to_bot: Vec::new() }
}

/// What a person does next, if the match is waiting for one.
fn next_command(play: &Match) -> Option<Command> {
    match play.waiting() {
        Waiting::People(seats) => Some(play.view(Viewer::Seat(seats[0])).question?.answer(0)),
        Waiting::NextRace => Some(Command::by_host(Action::NextRace)),
        _ => None,
    }
}

#[test]
fn a_championship_in_workers_is_the_same_move_for_move() {
    let workers = [Worker::new(), Worker::new()];
    let mut near = race("sprint-cup", 2);
    let mut far = near.clone();
    for turn in 0.. {
        let (_, played) = workers[turn % 2].run(&play_on(&far));
        assert_eq!(played.fault, None);
        far = played.play;
        near = directly(play_on(&near)).1.play;
        assert_eq!(far.view(Viewer::Seat(0)), near.view(Viewer::Seat(0)));
        if near.waiting() == Waiting::Nothing {
            break;
        }
        if let Some(command) = next_command(&near) {
            near.apply(command).unwrap();
            far.apply(command).unwrap();
        }
    }
    assert_eq!(far.save(), near.save());
    assert_eq!(far.championship().unwrap().unwrap().races().len(), 2);
}

#[test]
fn neither_side_makes_a_move_twice() {
    let worker = Worker::new();
    let mut play = race("sprint-cup", 1);
    let program = Arc::clone(play.game().program());
    while play.waiting() != Waiting::Nothing {
        play = worker.run(&play_on(&play)).1.play;
        next_command(&play).into_iter().for_each(|command| play.apply(command).unwrap());
    }
    assert!(Arc::ptr_eq(play.game().program(), &program), "the page has compiled nothing");
    assert!(play.game().moves_made() > 20);
    assert_eq!(play.game().moves_run(), play.game().moves_made());
}

#[test]
fn a_worker_follows_an_undo_and_another_choice() {
    let worker = Worker::new();
    let mut play = race("sprint-cup", 1);
    for _ in 0..3 {
        play.play_on().unwrap();
        play.apply(next_command(&play).unwrap()).unwrap();
    }
    play = worker.run(&play_on(&play)).1.play;
    let known = play.game().moves_known();
    play.apply(Command::by_host(Action::Undo)).unwrap();
    play = worker.run(&play_on(&play)).1.play;
    assert!(play.game().moves_made() < known);
    assert_eq!(play.game().moves_known(), known, "what was undone can still be redone");
    play.apply(Command::by_seat(0, Action::Choose(1))).unwrap();
    assert_eq!(worker.run(&play_on(&play)).1.play.save(), directly(play_on(&play)).1.play.save());
}

#[test]
fn a_fault_comes_back_with_its_place() {
    let rules = rules(
        "language 1\ngame \"Broken\"\nplayers 1\ndie d = 0 to 0\naction round { let x = round_down(1 / roll d) }\n",
    );
    let play = Match::new(&rules, None, &Setup::new(1, Driver::Random)).unwrap();
    let fault = Worker::new().run(&play_on(&play)).1.fault.unwrap();
    assert_eq!(fault.location.as_ref().unwrap().line_and_column().0, 5);
    assert_eq!(Some(fault), directly(play_on(&play)).1.fault);
}

#[test]
fn odds_and_previews_are_the_same() {
    let worker = Worker::new();
    let mut play = race("sprint-cup", 1);
    play.play_on().unwrap();
    let odds = worker.run(&CountOdds { play: play.clone(), seat: 0, option: 2 }).1;
    let preview = worker.run(&FindPreview { play: play.clone(), seat: 0, option: 2 }).1;
    assert!(odds.is_some() && preview.as_ref().is_some_and(|it| !it.landings.is_empty()));
    assert_eq!((odds, preview), (play.odds(0, 2), play.preview(0, 2)));
}

fn version(driver: Driver) -> Version {
    let mut setup = Setup::new(2, driver);
    setup.settings.insert("laps".to_owned(), 1);
    Version::new(&Rules::open("sprint-cup", &BuiltIns).unwrap(), Some(oval()), &setup).unwrap()
}

fn playtest(versions: &[Version], training: Training) -> RunPlaytest {
    RunPlaytest { versions: versions.to_vec(), seed: 3, games: 60, training, earlier: None, is_live: true }
}

#[test]
fn a_playtest_gives_the_same_reports_and_web_page() {
    let worker = Worker::new();
    let versions = version(Driver::Random).sweep("laps", &[1, 2]).unwrap();
    let task = || RunPlaytest { is_live: false, ..playtest(&versions, Training::NONE) };
    let far = worker.run(&task()).1.unwrap().reports;
    let near = directly(task()).1.unwrap().reports;
    assert!(!near[1].findings.is_empty() && !near[1].notable.is_empty());
    assert_eq!(to_json(&far), to_json(&near));
    assert!(Arc::ptr_eq(&far[1].program, &versions[1].program));
    assert_eq!(Worker::new().run(&WriteReport { reports: far }).1, to_html(&near));
}

#[test]
fn people_s_saves_give_the_same_figures() {
    let mut play = race("sprint-cup", 1);
    while play.waiting() != Waiting::Nothing {
        play.play_on().unwrap();
        next_command(&play).into_iter().for_each(|command| play.apply(command).unwrap());
    }
    let tested = version(Driver::Random);
    let files =
        [play.save(), "torn".to_owned()].map(|text| SaveFile { name: "a".to_owned(), text: Ok(text) });
    let task = || ReadSaves { tested: Arc::clone(&tested.program), files: files.to_vec() };
    let (told, far) = Worker::new().run(&task());
    assert_eq!((told, far.games(), far.left_out.len()), (vec![1, 2], 1, 1));
    assert_eq!(format!("{far:?}"), format!("{:?}", directly(task()).1));
}

#[test]
fn what_bots_have_learnt_goes_on_in_another_worker() {
    let first = [version(Driver::Trained)];
    let (told, last) = Worker::new().run(&playtest(&first, Training::BRIEF));
    let mut learnt = told.into_iter().chain([last.unwrap()]).filter_map(|news| news.learnt);
    let earlier = learnt.next();
    assert!(earlier.is_some() && learnt.next().is_none(), "it is sent once");
    // With no more practice, the bots are those that came through the bytes.
    let again = Worker::new().run(&RunPlaytest { earlier, ..playtest(&first, Training::NONE) }).1.unwrap();
    let decisions = |reports: Vec<Report>| format!("{:?}", reports[0].choices);
    let untaught = directly(playtest(&first, Training::NONE)).1.unwrap();
    let taught = directly(playtest(&first, Training::BRIEF)).1.unwrap();
    let again = decisions(again.reports);
    assert_ne!(again, decisions(untaught.reports));
    assert_eq!(again, decisions(taught.reports));
}

#[test]
fn balancing_gives_the_same_answer_and_the_best_so_far() {
    let rules = rules(
        "language 1\ngame \"Timed\"\nplayers 2\noption length = 3 from 1 to 20\n\
         action round { if round_number == length { win first(players) } }\n",
    );
    let version = Version::new(&rules, None, &Setup::new(2, Driver::Random)).unwrap();
    let task = || FindBalance {
        version: version.clone(),
        dials: Dial::named(&version.program, &["length".to_owned()]).unwrap(),
        aims: vec!["rounds=7..".parse().unwrap()],
        games: 20,
        training: Training::NONE,
    };
    let (told, tuned) = Worker::new().run(&task());
    let tuned = tuned.unwrap();
    assert_eq!((&tuned.values[..], tuned.is_met), (&[7][..], true));
    assert_eq!(tuned.to_json(), directly(task()).1.unwrap().to_json());
    let best = told.into_iter().filter_map(|news| match news {
        BalanceNews::BestSoFar(best) => Some(best),
        BalanceNews::Doing(_) => None,
    });
    let best: Vec<_> = best.collect();
    assert_eq!([&best[0].values, &best[best.len() - 1].values], [&[3], &[7]]);
    assert!(best.iter().all(|best| best.verdict().starts_with("The search was stopped")));
}

#[test]
fn examples_take_their_tracks_along() {
    let variant = "language 1\ngame \"Mine\" extends \"sprint-cup\"\n\
        example \"Lost\" {\n  track \"nowhere\"\n  expect true\n}\nexample \"Found\" {\n  expect true\n}\n";
    let rules = rules(variant);
    let results = Worker::new().run(&RunExamples::new(&rules, &BuiltIns)).1;
    assert_eq!(results.iter().map(|result| result.failure.is_some()).collect::<Vec<_>>(), [true, false]);
    assert_eq!(results, run_examples(&rules, &BuiltIns));
}

fn magenta_png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(40, 20, Rgb([255, 0, 255])).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn an_export_takes_the_pictures_of_its_board_and_its_cards_along() {
    let text = format!("{OVAL}\n[[decoration]]\npicture = 'a.png'\nat = [150, -120]\nsize = 8\n");
    let track = Arc::new(Track::parse(&Source::at_path(Path::new("nowhere/oval.toml"), text)).unwrap());
    let game = "language 1\ngame \"Cards\"\nplayers 2\npiece car\n\
        table Card {\n  | name | picture |\n  | one | \"b.png\" |\n  | two | \"lost.png\" |\n}\n\
        pile deck of Card\naction round { win first(players) }\n";
    let rules = Rules::load(Source::at_path(Path::new("nowhere/cards.rules"), game), &BuiltIns).unwrap();
    let read =
        |path: &Path| if path.ends_with("lost.png") { Err("gone".to_owned()) } else { Ok(magenta_png()) };
    let mut settings = ExportSettings::new(Format::Pdf);
    settings.is_poster = true;
    let task = || ExportBoard::new(Arc::clone(&track), &[], Some(&rules), settings.clone(), 120, read);
    let (previews, file) = Worker::new().run(&task());
    let file = file.unwrap();
    assert!(previews[0].rgba.chunks(4).any(|pixel| pixel == [255, 0, 255, 255]));
    let left_out: Vec<_> = file.warnings.iter().filter(|it| it.message.contains("is left out")).collect();
    assert_eq!(left_out.len(), 1);
    assert!(left_out[0].message.contains("lost.png") && left_out[0].hint.as_deref() == Some("gone"));
    assert!(file.bytes == directly(task()).1.unwrap().bytes);
}

#[test]
fn a_picture_is_decoded_and_shrunk() {
    let worker = Worker::new();
    let pixels = worker.run(&DecodePicture { bytes: magenta_png(), longest_side: 10 }).1.unwrap();
    assert_eq!((pixels.size, pixels.rgba), ([10, 5], [255, 0, 255, 255].repeat(50)));
    let torn = worker.run(&DecodePicture { bytes: b"no picture".to_vec(), longest_side: 10 }).1;
    assert!(torn.unwrap_err().contains("damaged"));
}

#[test]
fn an_outline_is_read_and_fitted() {
    let worker = Worker::new();
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="0" cy="0" rx="300" ry="200"/></svg>"#;
    let read = || ReadOutlines { file_name: "ring.svg".to_owned(), bytes: svg.into() };
    let outlines = worker.run(&read()).1.unwrap().outlines;
    assert_eq!(outlines, directly(read()).1.unwrap().outlines);
    let settings = FitSettings { squares: Some(30), ..FitSettings::default() };
    let fit = || FitTrack { points: outlines[0].points.clone(), settings: settings.clone() };
    let text = worker.run(&fit()).1.unwrap();
    assert_eq!(Track::parse(&Source::new("ring.toml", text.clone())).unwrap().length(), 30);
    assert_eq!(Ok(text), directly(fit()).1);
}

#[test]
fn bytes_that_are_no_task_are_refused() {
    let whole = wire::to_bytes(&play_on(&race("sprint-cup", 1))).unwrap();
    let refusal = |name, bytes| serve(name, bytes, &drop, &clock()).unwrap_err().hint;
    assert_eq!(refusal("PlayOn", &whole[..whole.len() - 5]).as_deref(), Some("load the page again"));
    assert_eq!(refusal("Dance", &whole).as_deref(), Some("load the page again"));
}
