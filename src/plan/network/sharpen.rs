//! Raising [the bound](super::bound) towards the best that any tolls can give.
//!
//! The ascent is greedy, and with many places it falls short by a few millions. The best tolls solve a linear
//! programme, which is approached here by Chambolle and Pock's primal-dual method.
//!
//! A milepost's *depth* for a place is the toll of that place's regions that hold it. The place draws one unit of
//! *flow* from outside its regions. Flow runs from shallow to deep, and a step carries as much of it as the places that
//! use it can pay for between them. A milepost grows deeper where it lacks flow, and shallower where it has too much.
//!
//! These figures are rough, and never trusted. The tolls are worked out from them [in whole numbers](Cells::tolls).

use super::bound::Bound;
use super::cells::{Cells, Inlet, OUTSIDE};
use super::problem::Problem;
use crate::control::{Control, Stopped};
use crate::memory::Claim;
use crate::plan::graph::Way;

/// How far flow moves in a round, for a fall of one usual step's cost.
const FLOW_RATE: f32 = 0.07;
/// Each move is overdone by this factor, which must be under 2.
const OVERSHOOT: f32 = 1.8;
/// A spell of rounds takes about as long as a short exact search.
const SIFTINGS_PER_SPELL: usize = 20;
const ROUNDS_PER_SIFTING: usize = 8;
/// Less flow than this counts as none.
const TRICKLE: f32 = 1e-4;
/// Tolls are counted in this many parts of a million, or fewer where the dearest step would be more parts than this.
const MOST_PARTS: u32 = 256;
const MOST_PARTS_IN_A_STEP: u32 = 1 << 22;

/// An inlet that has flow, or soon will. Most have none, and are left out until the next sifting.
#[derive(Clone, Copy, Default)]
struct Stream {
    index: u32,
    inlet: Inlet,
    flow: f32,
    /// The flow that it would have next, if the step cost nothing.
    wish: f32,
}

/// How the places share one step.
#[derive(Clone, Copy, Default)]
struct Sharing {
    /// The flow that the step carries for any one place. What they wish for beyond it adds up to its cost.
    level: f32,
    wished_beyond: f32,
    places_beyond: f32,
}

pub(in crate::plan) struct Sharpener<'a> {
    problem: &'a Problem<'a>,
    cells: Cells,
    /// By way.
    costs: Vec<u32>,
    sharing: Vec<Sharing>,
    /// By inlet.
    flows: Vec<f32>,
    flow_rate: f32,
    /// By cell: the flow that it gets beyond what it gives, and how far its depth moves for each unit of that.
    surpluses: Vec<f32>,
    depth_rates: Vec<f32>,
    _memory: Claim,
}

impl<'a> Sharpener<'a> {
    /// `None` if the regions are too large, or nothing has a price.
    pub fn new(problem: &'a Problem<'a>, bound: &Bound, control: &Control) -> Option<Self> {
        let costs = problem.costs_inward(1);
        let cells = Cells::new(problem, &costs, &bound.tolls)?;
        let mut memory = control.claim_memory();
        memory.grow_to(2 * cells.inlets.len() * size_of::<Stream>()).ok()?;
        let flow_rate = FLOW_RATE / usual_cost(&costs)? as f32;
        let mut steps_at = vec![0; cells.depths.len()];
        cells.inlets.iter().flat_map(|inlet| [inlet.from, inlet.to]).for_each(|cell| steps_at[cell as usize] += 1);
        // The fastest at which the method is known to settle.
        let mut depth_rates: Vec<_> =
            steps_at.into_iter().map(|steps: u32| 0.5 / flow_rate / steps.max(1) as f32).collect();
        depth_rates[OUTSIDE as usize] = 0.0;
        Some(Self {
            problem,
            sharing: vec![Sharing::default(); costs.len()],
            flows: vec![0.0; cells.inlets.len()],
            surpluses: vec![0.0; cells.depths.len()],
            cells,
            costs,
            flow_rate,
            depth_rates,
            _memory: memory,
        })
    }

    /// A measure of the work of a spell.
    pub fn size(&self) -> usize {
        self.flows.len()
    }

    /// The bound after another spell of rounds. It may be lower than after the last.
    pub fn run(&mut self, control: &Control) -> Result<Option<Bound>, Stopped> {
        let mut room = vec![Stream::default(); self.flows.len()];
        for _ in 0..SIFTINGS_PER_SPELL {
            control.may_improve()?;
            let streams = self.sift(&mut room);
            for _ in 0..ROUNDS_PER_SIFTING {
                self.wish(streams);
                self.set_levels();
                self.move_flows(streams);
                self.move_depths();
            }
            streams.iter().for_each(|stream| self.flows[stream.index as usize] = stream.flow);
        }
        let dearest = self.costs.iter().copied().filter(|&cost| cost != Way::CLOSED).fold(1, u32::max);
        let parts = (MOST_PARTS_IN_A_STEP / dearest).clamp(1, MOST_PARTS);
        Bound::from_tolls(self.problem, &self.cells.tolls(&self.costs, parts), control)
    }

    /// Each inlet is written, and counted only if it runs. A branch here would often be guessed wrong.
    fn sift<'r>(&self, room: &'r mut [Stream]) -> &'r mut [Stream] {
        let mut count = 0;
        for (index, (&inlet, &flow)) in (0..).zip(self.cells.inlets.iter().zip(&self.flows)) {
            room[count] = Stream { index, inlet, flow, wish: 0.0 };
            count += usize::from((flow.abs() > TRICKLE) | (self.cells.fall(inlet) > 0.0));
        }
        &mut room[..count]
    }

    fn wish(&mut self, streams: &mut [Stream]) {
        for stream in streams {
            stream.wish = positive(stream.flow + self.flow_rate * self.cells.fall(stream.inlet));
            let sharing = &mut self.sharing[stream.inlet.way as usize];
            sharing.wished_beyond += positive(stream.wish - sharing.level);
            sharing.places_beyond += f32::from(u8::from(stream.wish > sharing.level));
        }
    }

    /// One step of Newton's method is enough, since the levels change slowly.
    fn set_levels(&mut self) {
        for (sharing, &cost) in self.sharing.iter_mut().zip(&self.costs) {
            let rise = (sharing.wished_beyond - self.flow_rate * cost as f32) / sharing.places_beyond.max(1.0);
            *sharing = Sharing { level: positive(sharing.level + rise), ..Sharing::default() };
        }
    }

    /// The surpluses look ahead, to where the flows would be if they moved as far again.
    fn move_flows(&mut self, streams: &mut [Stream]) {
        for stream in streams {
            let level = self.sharing[stream.inlet.way as usize].level;
            let flow = if stream.wish < level { stream.wish } else { level };
            let ahead = 2.0 * flow - stream.flow;
            self.surpluses[stream.inlet.from as usize] -= ahead;
            self.surpluses[stream.inlet.to as usize] += ahead;
            stream.flow = settled(stream.flow + OVERSHOOT * (flow - stream.flow));
        }
    }

    fn move_depths(&mut self) {
        self.cells.own_cells().for_each(|cell| self.surpluses[cell as usize] -= 1.0);
        for ((depth, rate), surplus) in self.cells.depths.iter_mut().zip(&self.depth_rates).zip(&mut self.surpluses) {
            let next = positive(*depth - rate * std::mem::take(surplus));
            *depth = settled(*depth + OVERSHOOT * (next - *depth));
        }
    }
}

/// The median of the steps that have a price.
fn usual_cost(costs: &[u32]) -> Option<u32> {
    let mut priced: Vec<_> = costs.iter().copied().filter(|cost| (1..Way::CLOSED).contains(cost)).collect();
    let middle = priced.len().checked_sub(1)? / 2;
    Some(*priced.select_nth_unstable(middle).1)
}

/// Faster than `max`, which must look out for what is no number.
#[inline]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// Zero for a figure that is dying away. Processors are very slow with the tiniest ones.
#[inline]
fn settled(value: f32) -> f32 {
    if value.abs() > 1e-9 { value } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Source;
    use crate::money::Money;
    use crate::plan::cases::Case;
    use crate::plan::network::exact::{Cheapest, cheapest};
    use crate::plan::{Position, Question, Task};

    /// By the exact search alone, which the integration tests hold against their oracles.
    fn least_cost(problem: &Problem, bound: &Bound) -> Money {
        let search = |target| match cheapest(problem, bound, Money(target), &mut { usize::MAX }, &Control::default()) {
            Ok(Cheapest::Found(solution)) => Some(solution.cost),
            _ => None,
        };
        (bound.total().0..).find_map(search).unwrap()
    }

    #[test]
    fn a_sharpened_bound_is_mostly_higher_and_loses_no_cheapest_tree() {
        let (control, mut raised) = (Control::default(), 0);
        for seed in 0..12 {
            let (name, mut rng) = (["europe", "north-america"][seed as usize % 2], fastrand::Rng::with_seed(seed));
            let board = std::sync::Arc::new(Source::Bundled(name).board().unwrap());
            let stops = rng.choose_multiple(board.cities().iter().map(|city| city.name.as_str()), 14);
            let question = Question { one_way: seed % 3 == 0, ..Question::between(stops, &board).unwrap() };
            let position = Position::open(board.clone());
            let task = Task::new(&position, &question).unwrap();
            let problem = Problem::new(&task, &Case::for_each_root(&task)[0]).unwrap();
            let greedy = Bound::new(&problem, &control).unwrap().unwrap();
            let sharp = Sharpener::new(&problem, &greedy, &control).unwrap().run(&control).unwrap().unwrap();
            let least = least_cost(&problem, &greedy);
            assert!(sharp.total() <= least && least_cost(&problem, &sharp) == least, "seed {seed}");
            raised += usize::from(sharp.is_above(&greedy));
        }
        assert!(raised >= 6, "{raised}");
    }
}
