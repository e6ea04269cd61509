//! The tables that are in use. Each has a thread, so that the system shares the cores among them whatever their rules do.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chicane_protocol::{Refusal, RefusalKind};

use crate::digest::Digest;
use crate::gate::Allowance;
use crate::table::{Arrival, Event, Services, Table, unavailable};
use crate::threads::{self, lock};

/// A table that takes more of a core than this gives way to the others, until it is next put away.
const FAIR_SECONDS: f64 = 0.5;
const FAIR_PERIOD: Duration = Duration::from_secs(5);

pub struct Tables {
    pub services: Arc<Services>,
    live: Mutex<Live>,
}

#[derive(Default)]
struct Live {
    by_invitation: HashMap<Digest, Sender<Event>>,
    is_stopping: bool,
}

/// A table's thread, and its entry among the live ones, which goes however the thread ends.
struct Runner {
    tables: Arc<Tables>,
    /// Absent once the entry has gone.
    invitation: Option<Digest>,
    events: Receiver<Event>,
    sender: Sender<Event>,
}

impl Tables {
    pub fn new(services: Services) -> Arc<Self> {
        Arc::new(Self { services: Arc::new(services), live: Mutex::default() })
    }

    pub fn live(&self) -> usize {
        lock(&self.live).by_invitation.len()
    }

    /// Passes an arrival to its table's thread, which is started if need be. Gives the way there.
    pub fn bring(self: &Arc<Self>, arrival: Arrival) -> Result<Sender<Event>, Refusal> {
        let invitation = Digest::of(arrival.invitation);
        let mut live = lock(&self.live);
        if live.is_stopping {
            return Err(unavailable());
        }
        if let Some(table) = live.by_invitation.get(&invitation) {
            table.send(Event::Arrived(Box::new(arrival))).ok();
            return Ok(table.clone());
        }
        if live.by_invitation.len() >= self.services.limits.live_tables {
            let message = "This server is running as many tables as it can. Try again later.";
            return Err(Refusal::new(RefusalKind::Full, message));
        }
        let (sender, events) = channel();
        sender.send(Event::Arrived(Box::new(arrival))).ok();
        live.by_invitation.insert(invitation.clone(), sender.clone());
        drop(live);
        let runner =
            Runner { tables: Arc::clone(self), invitation: Some(invitation), events, sender: sender.clone() };
        threads::spawn("table", move || runner.run()).map_err(|error| {
            tracing::error!(%error, "cannot start a table's thread");
            unavailable()
        })?;
        Ok(sender)
    }

    pub fn stop(&self) {
        let mut live = lock(&self.live);
        live.is_stopping = true;
        live.by_invitation.values().for_each(|table| drop(table.send(Event::Stop)));
    }

    pub fn delete_the_idle(&self) {
        let Services { store, limits, .. } = &*self.services;
        let mut idle = store.idle(limits.idle_days).unwrap_or_default();
        idle.retain(|invitation| !lock(&self.live).by_invitation.contains_key(invitation));
        let deleted =
            idle.into_iter().filter_map(|table| store.delete_idle(table, limits.idle_days).ok()).count();
        if deleted > 0 {
            tracing::info!(tables = deleted, "deleted idle tables");
        }
    }
}

impl Runner {
    fn run(mut self) {
        let Some(mut table) = self.wake() else { return };
        let linger = Duration::from_secs(self.tables.services.limits.linger_seconds);
        let mut share = Some(Allowance::new(FAIR_SECONDS, FAIR_PERIOD));
        // Replaying a long game once is no hard work.
        let mut used = threads::time_used();
        while let Some(event) = self.next(table.is_in_use(), linger) {
            if table.handle(event).is_break() {
                return;
            }
            let used_before = std::mem::replace(&mut used, threads::time_used());
            if share.take_if(|share| !share.take((used - used_before).as_secs_f64())).is_some() {
                tracing::info!(table = table.id(), "this table works hard, and now gives way to the others");
                threads::give_way();
            }
        }
    }

    /// Finds or opens the table for the first arrival that can have it, and lets them in.
    fn wake(&mut self) -> Option<Table> {
        loop {
            match self.next(false, Duration::ZERO)? {
                Event::Arrived(mut arrival) => {
                    match Table::wake(&self.tables.services, self.sender.clone(), &mut arrival) {
                        Ok(mut table) => {
                            return table.handle(Event::Arrived(arrival)).is_continue().then_some(table);
                        }
                        Err(refusal) => drop(arrival.admitted.send(Err(refusal))),
                    }
                }
                Event::Stop => return None,
                Event::Request { .. } | Event::Left(_) | Event::Thought(_) | Event::LookedUp { .. } => {}
            }
        }
    }

    /// Nothing once the table has not been in use for `linger`.
    fn next(&mut self, is_in_use: bool, linger: Duration) -> Option<Event> {
        if is_in_use {
            return self.events.recv().ok();
        }
        self.events.recv_timeout(linger).ok().or_else(|| {
            // Arrivals are sent under this lock, so none can slip in between the last look and the going.
            let mut live = lock(&self.tables.live);
            let late = self.events.try_recv().ok();
            if let Some(invitation) = self.invitation.take_if(|_| late.is_none()) {
                live.by_invitation.remove(&invitation);
            }
            late
        })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some(invitation) = self.invitation.take() {
            lock(&self.tables.live).by_invitation.remove(&invitation);
        }
    }
}
