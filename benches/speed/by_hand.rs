//! Gear Race written directly in Rust, with its default options: the baseline for the interpreter's speed.
//!
//! It shares only the track's graph with the library. A test plays it beside `rules/gear-race.rules`, move for move.

use std::cmp::Reverse;

use chicane::track::{MarkValue, Track};

const LAPS: i32 = 3;
const DURABILITY: i32 = 8;
const PIT_SPEED: i32 = 7;
const ROUND_TIME: i32 = 600;

/// Whoever rolls the dice and makes the choices. A choice with one option is not asked.
pub trait Table {
    /// The position, among the cars that are left, of the next one on the grid.
    fn lot(&mut self, cars: &[usize]) -> usize;
    fn roll(&mut self) -> i32;
    /// Gears count from 0, which is neutral.
    fn gear(&mut self, gears: std::ops::RangeInclusive<i32>) -> i32;
    fn face(&mut self) -> i32;
    fn way(&mut self, ways: &[Way]) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    pub square: usize,
    pub lap: i32,
    pub wear: i32,
    pub steps: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Car {
    pub square: usize,
    /// −1 on the grid.
    pub lap: i32,
    pub tyres: i32,
    pub time: Option<i32>,
    pub racing: bool,
    misses: i32,
    arrived: u32,
    stopped: bool,
    off_course: bool,
    aside: bool,
}

struct Square {
    links: Vec<Link>,
    next: usize,
    distance: i32,
    progress: i32,
    from_inside: u8,
    limit: i32,
    pit_lane: bool,
    pit_box: bool,
}

#[derive(Clone, Copy)]
struct Link {
    to: usize,
    changes_lane: bool,
    crosses_line: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Node {
    square: usize,
    lap: i32,
    wear: i32,
    swerved: bool,
}

pub struct Race {
    squares: Vec<Square>,
    grid: Vec<usize>,
    length: i32,
    lap_progress: i32,
    pit_exit: i32,
    pub cars: Vec<Car>,
    pub round: i32,
    arrivals: u32,
    // Kept between turns so that a turn allocates nothing.
    order: Vec<usize>,
    blocked: Vec<usize>,
    layer: Vec<Node>,
    next_layer: Vec<Node>,
    ways: Vec<Way>,
}

impl Race {
    pub fn new(track: &Track, players: usize) -> Self {
        let squares: Vec<Square> = (track.squares().iter())
            .map(|square| Square {
                links: (square.links.iter())
                    .map(|link| Link {
                        to: link.to.index(),
                        changes_lane: link.changes_lane,
                        crosses_line: link.crosses_line,
                    })
                    .collect(),
                next: square.next.expect("the track is a lap").index(),
                distance: square.distance,
                progress: square.progress as i32,
                from_inside: square.from_inside,
                limit: if let Some(MarkValue::Number(limit)) = square.marks.get("limit") {
                    *limit
                } else {
                    99
                },
                pit_lane: square.marks.contains_key("pit_lane"),
                pit_box: square.marks.contains_key("pit_box"),
            })
            .collect();
        let exit = squares.iter().find(|square| square.pit_lane && !squares[square.next].pit_lane);
        Self {
            pit_exit: exit.map_or(0, |square| square.distance),
            lap_progress: squares.iter().map(|square| square.progress + 1).max().unwrap_or(1),
            squares,
            grid: track.grid().iter().map(|square| square.index()).collect(),
            length: track.length(),
            cars: vec![Car::default(); players],
            round: 0,
            arrivals: 0,
            order: Vec::new(),
            blocked: Vec::new(),
            layer: Vec::new(),
            next_layer: Vec::new(),
            ways: Vec::new(),
        }
    }

    /// Plays a whole race, and gives the winner.
    pub fn play(&mut self, table: &mut impl Table) -> usize {
        self.line_up(table);
        let mut winner = (i32::MAX, 0);
        while self.cars.iter().any(|car| car.racing) {
            self.round += 1;
            let mut order = std::mem::take(&mut self.order);
            order.clear();
            order.extend((0..self.cars.len()).filter(|car| self.cars[*car].racing));
            order.sort_unstable_by_key(|car| self.turn_order(&self.cars[*car]));
            for &car in &order {
                if self.cars[car].racing {
                    self.turn(car, table);
                    winner = self.cars[car]
                        .time
                        .filter(|time| *time < winner.0)
                        .map_or(winner, |time| (time, car));
                }
            }
            self.order = order;
        }
        winner.1
    }

    fn line_up(&mut self, table: &mut impl Table) {
        self.order.clear();
        self.order.extend(0..self.cars.len());
        for slot in 0..self.cars.len() {
            if slot + 1 < self.cars.len() {
                let drawn = slot + table.lot(&self.order[slot..]);
                self.order.swap(slot, drawn);
            }
            let (square, arrived) = (self.grid[slot], slot as u32);
            self.cars[self.order[slot]] = Car {
                square,
                arrived,
                lap: -1,
                tyres: DURABILITY,
                racing: true,
                stopped: true,
                ..Car::default()
            };
        }
        self.round = 0;
        self.arrivals = self.cars.len() as u32;
    }

    fn distance(&self, car: &Car) -> i32 {
        car.lap * self.length + self.squares[car.square].distance
    }

    fn turn_order(&self, car: &Car) -> impl Ord + use<> {
        let square = &self.squares[car.square];
        let to_exit =
            if square.pit_lane { (self.pit_exit - square.distance).rem_euclid(self.length) } else { 0 };
        let progress = car.lap * self.lap_progress + square.progress;
        (
            Reverse(self.distance(car) + to_exit),
            square.pit_lane,
            Reverse(progress),
            car.off_course,
            square.from_inside,
            car.arrived,
        )
    }

    fn is_lapped(&self, other: &Car, by: &Car) -> bool {
        self.distance(by) - self.distance(other) > self.length / 2
            && !other.off_course
            && !self.squares[other.square].pit_lane
    }

    fn turn(&mut self, index: usize, table: &mut impl Table) {
        let before = self.cars[index];
        if before.misses > 0 {
            self.cars[index].misses -= 1;
            return;
        }
        let gear =
            table.gear(i32::from(!before.stopped)..=if self.squares[before.square].pit_lane { 3 } else { 5 });
        if gear == 0 {
            return;
        }
        let pips = Some(table.roll()).filter(|pips| *pips != 1).unwrap_or_else(|| table.face());
        let speed = if gear == 1 { (pips + 1) / 2 } else { pips + gear - 2 };
        self.find_ways(index, speed);
        let way = self.ways[if self.ways.len() > 1 { table.way(&self.ways) } else { 0 }];

        let mut car = Car { square: way.square, lap: way.lap, stopped: way.steps == 0, ..before };
        if way.steps > 0 {
            self.arrivals += 1;
            car.arrived = self.arrivals;
            car.off_course = false;
            car.aside = false;
        }
        self.cars[index] = car;
        self.retire_the_lapped(&before, &car);
        if way.wear > car.tyres {
            while self.cars.iter().any(|other| other.racing && other.off_course && other.square == car.square)
            {
                let next = self.squares[car.square].next;
                car.lap += i32::from(self.squares[next].progress < self.squares[car.square].progress);
                self.arrivals += 1;
                car.square = next;
                car.arrived = self.arrivals;
            }
            car.misses = way.wear - car.tyres;
            car.off_course = true;
            car.aside = true;
            car.stopped = true;
        }
        car.tyres = (car.tyres - way.wear).max(0);
        if self.squares[car.square].pit_box && way.steps > 0 {
            car.tyres = DURABILITY;
            car.aside = true;
            car.stopped = true;
        }
        if car.lap >= LAPS {
            car.time = Some((self.round - 1) * ROUND_TIME + way.steps * ROUND_TIME / speed);
            car.racing = false;
        }
        self.cars[index] = car;
    }

    fn retire_the_lapped(&mut self, before: &Car, after: &Car) {
        let start = self.squares[before.square].progress;
        let advance =
            (after.lap - before.lap) * self.lap_progress + self.squares[after.square].progress - start;
        for index in 0..self.cars.len() {
            let other = &self.cars[index];
            if other.racing && self.is_lapped(other, after) {
                let ahead = (self.squares[other.square].progress - start).rem_euclid(self.lap_progress);
                self.cars[index].racing = other.square != after.square && ahead >= advance;
            }
        }
    }

    /// Layer by layer, merging what is the same; if no way is complete, the last layer that was reached.
    fn find_ways(&mut self, index: usize, speed: i32) {
        let car = self.cars[index];
        let mut blocked = std::mem::take(&mut self.blocked);
        blocked.clear();
        let blockers = self.cars.iter().enumerate().filter(|(at, other)| {
            *at != index && other.racing && !other.aside && !self.is_lapped(other, &car)
        });
        blocked.extend(blockers.map(|(_, other)| other.square));
        self.ways.clear();
        self.layer.clear();
        self.layer.push(Node { square: car.square, lap: car.lap, wear: 0, swerved: false });
        let mut reached = 0;
        for steps in 1..=speed {
            self.next_layer.clear();
            for node in &self.layer {
                let from = &self.squares[node.square];
                for link in &from.links {
                    let to = &self.squares[link.to];
                    if node.swerved && link.changes_lane
                        || blocked.contains(&link.to)
                        || to.pit_lane && !from.pit_lane && speed > PIT_SPEED
                    {
                        continue;
                    }
                    let (lap, wear) =
                        (node.lap + i32::from(link.crosses_line), node.wear + (speed - to.limit).max(0));
                    if steps == speed || wear > car.tyres || lap >= LAPS {
                        add(&mut self.ways, Way { square: link.to, lap, wear, steps });
                    } else {
                        add(
                            &mut self.next_layer,
                            Node { square: link.to, lap, wear, swerved: link.changes_lane },
                        );
                    }
                }
            }
            if self.next_layer.is_empty() {
                break;
            }
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            reached = steps;
        }
        if self.ways.is_empty() {
            for node in &self.layer {
                add(
                    &mut self.ways,
                    Way { square: node.square, lap: node.lap, wear: node.wear, steps: reached },
                );
            }
        }
        self.blocked = blocked;
    }
}

fn add<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
