//! The features of the options of one decision, with each that several options share listed once.

use super::maths::mix;

/// Only the first half this many features are looked for again. The rest are listed anew, which is only slower.
const INDEX: usize = 512;
const VACANT: u16 = u16::MAX;

#[derive(Clone, Debug)]
pub(super) struct Features {
    pub all: Vec<Feature>,
    /// For each option in turn, its features as positions in `all`, and how much it has of each.
    held: Vec<(u32, f32)>,
    /// Where each option's part of `held` ends.
    ends: Vec<usize>,
    index: [u16; INDEX],
    site: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Feature {
    /// Added to a context, this finds the weight of the two together.
    pub offset: u32,
    /// What keeps the options' amounts of it within 1 of each other; 0 if they all have the same.
    pub scale: f32,
    /// Whether it says what the option is, and so goes with every context, or only what may come of it.
    pub is_main: bool,
    holders: u32,
    least: f32,
    most: f32,
}

impl Default for Features {
    fn default() -> Self {
        Self { all: Vec::new(), held: Vec::new(), ends: Vec::new(), index: [VACANT; INDEX], site: 0 }
    }
}

impl Features {
    pub fn begin(&mut self, site: u32) {
        self.all.clear();
        self.held.clear();
        self.ends.clear();
        self.index.fill(VACANT);
        self.site = site;
    }

    /// The option in hand has this value of something. Each value is learnt on its own.
    #[inline]
    pub fn case(&mut self, key: u32, value: i32, is_main: bool) {
        self.hold(mix(self.site, key).wrapping_add(value as u32), 1.0, is_main);
    }

    /// It has this much of something, of which more may be steadily better or worse.
    #[inline]
    pub fn amount(&mut self, key: u32, amount: f32, is_main: bool) {
        self.hold(mix(self.site, !key), amount, is_main);
    }

    #[inline]
    fn hold(&mut self, offset: u32, amount: f32, is_main: bool) {
        let mut place = offset as usize % INDEX;
        while self.index[place] != VACANT {
            let at = self.index[place];
            let known = &mut self.all[usize::from(at)];
            if known.offset == offset {
                known.holders += 1;
                known.least = known.least.min(amount);
                known.most = known.most.max(amount);
                return self.held.push((at.into(), amount));
            }
            place = (place + 1) % INDEX;
        }
        if self.all.len() < INDEX / 2 {
            self.index[place] = self.all.len() as u16;
        }
        self.held.push((self.all.len() as u32, amount));
        self.all.push(Feature { offset, scale: 0.0, is_main, holders: 1, least: amount, most: amount });
    }

    pub fn end_option(&mut self) {
        self.ends.push(self.held.len());
    }

    pub fn end(&mut self) {
        for feature in &mut self.all {
            let spread = match feature.holders as usize >= self.ends.len() {
                true => feature.most - feature.least,
                false => feature.most.max(0.0) - feature.least.min(0.0),
            };
            feature.scale = if spread > 0.0 { 1.0 / spread.max(1.0) } else { 0.0 };
        }
    }

    /// What each option has.
    #[inline]
    pub fn options(&self) -> impl Iterator<Item = &[(u32, f32)]> {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(start, end)| &self.held[*start..*end])
    }

    pub fn size(&self) -> usize {
        self.held.len()
    }
}
