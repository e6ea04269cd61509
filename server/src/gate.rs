//! Counts what each address has open, and how fast it asks.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::threads::lock;

/// Lets so many connections in, and so many from each address.
pub struct Gate {
    most: usize,
    most_each: usize,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// A place inside a gate, which is given back when this is dropped.
pub struct Pass {
    gate: Arc<Gate>,
    address: IpAddr,
}

pub enum Crowded {
    Server,
    Address,
}

impl Gate {
    pub fn new(most: usize, most_each: usize) -> Arc<Self> {
        Arc::new(Self { most, most_each, open: Mutex::default() })
    }

    pub fn enter(self: &Arc<Self>, address: IpAddr) -> Result<Pass, Crowded> {
        let address = household(address);
        let mut open = lock(&self.open);
        if open.total >= self.most {
            return Err(Crowded::Server);
        }
        if open.by_address.get(&address).copied().unwrap_or(0) >= self.most_each {
            return Err(Crowded::Address);
        }
        open.total += 1;
        *open.by_address.entry(address).or_default() += 1;
        Ok(Pass { gate: Arc::clone(self), address })
    }

    pub fn inside(&self) -> usize {
        lock(&self.open).total
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut open = lock(&self.gate.open);
        open.total -= 1;
        if let Some(count) = open.by_address.remove(&self.address).filter(|count| *count > 1) {
            open.by_address.insert(self.address, count - 1);
        }
    }
}

/// One home has all the IPv6 addresses that begin with the same 64 bits.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address @ IpAddr::V4(_) => address,
    }
}

/// Allows `most` things in each `period`, and fills up again evenly.
#[derive(Clone)]
pub struct Allowance {
    most: f64,
    period: Duration,
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    pub fn new(most: f64, period: Duration) -> Self {
        Self { most, period, left: most, counted_at: Instant::now() }
    }

    /// Takes `amount` if that much is left.
    pub fn take(&mut self, amount: f64) -> bool {
        let now = Instant::now();
        let earned = self.most * (now - self.counted_at).div_duration_f64(self.period);
        self.left = self.most.min(self.left + earned);
        self.counted_at = now;
        let is_enough = self.left >= amount;
        if is_enough {
            self.left -= amount;
        }
        is_enough
    }
}

/// An allowance for each address.
pub struct Allowances {
    fresh: Allowance,
    by_address: Mutex<HashMap<IpAddr, Allowance>>,
}

impl Allowances {
    pub fn new(each: Allowance) -> Self {
        Self { fresh: each, by_address: Mutex::default() }
    }

    pub fn take_one(&self, address: IpAddr) -> bool {
        lock(&self.by_address).entry(household(address)).or_insert_with(|| self.fresh.clone()).take(1.0)
    }

    pub fn forget_the_full(&self) {
        lock(&self.by_address).retain(|_, allowance| allowance.counted_at.elapsed() < allowance.period);
    }
}
