//! Something that is worked out in the background for whichever option is pointed at, and then remembered.

use std::collections::BTreeMap;
use std::task::Poll;

use chicane::tasks::Task;

use crate::platform::Job;

pub struct Lookup<Search: Task> {
    found: BTreeMap<usize, Search::Output>,
    looking: Option<(usize, Option<Job<Search>>)>,
}

impl<Search: Task> Default for Lookup<Search> {
    fn default() -> Self {
        Self { found: BTreeMap::new(), looking: None }
    }
}

impl<T, Search: Task<Output = Option<T>>> Lookup<Search> {
    /// Takes in what has been found, and starts on `wanted` unless another option is still being looked at.
    pub fn run(&mut self, wanted: Option<usize>, start: impl FnOnce(usize) -> Job<Search>) {
        if let Some((option, job)) = &mut self.looking
            && let Some(result) = Job::finish(job)
        {
            self.found.insert(*option, result.ok().flatten());
            self.looking = None;
        }
        if let Some(option) = wanted.filter(|option| self.looking.is_none() && !self.is_done(*option)) {
            self.looking = Some((option, Some(start(option))));
        }
    }

    /// The same for what another computer works out: `look` is called in each frame, until it has the answer.
    pub fn poll(&mut self, wanted: Option<usize>, look: impl FnOnce(usize) -> Poll<Option<T>>) {
        if let Some(option) = wanted.filter(|option| !self.is_done(*option))
            && let Poll::Ready(found) = look(option)
        {
            self.found.insert(option, found);
        }
    }

    pub fn is_done(&self, option: usize) -> bool {
        self.found.contains_key(&option)
    }

    pub fn of(&self, option: usize) -> Option<&T> {
        self.found.get(&option)?.as_ref()
    }
}
