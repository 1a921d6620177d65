//! Which stack is summed first, second and third, and whether bands and stacks change places.

use super::splits::Chute;
use super::twins::Twins;
use super::ways::{Way, Ways};
use crate::grid::Candidates;

/// Below so many cycles, looking for twins could cost more than it saves.
const WORTH_TWINS: f64 = 1e9;

pub(super) struct Plan {
    /// They are the grid's stacks if the sum is over its bands.
    pub bands: [Chute; 3],
    pub stacks: [Chute; 3],
    /// The ways of the first stack that are summed, and how many each stands for.
    pub firsts: Vec<(Way, u32)>,
    /// In cycles.
    pub cost: f64,
}

impl Plan {
    pub fn cheapest(puzzle: &Candidates, ways: &[Ways; Chute::COUNT]) -> Self {
        let mut plan = Self::given(ways, ways.each_ref().map(|ways| ways.list.len()));
        if plan.cost < WORTH_TWINS {
            plan.firsts = Twins::NONE.classes(&ways[plan.stacks[0].index()]);
            return plan;
        }
        let twins = Twins::of(puzzle);
        let mut classes = ways.each_ref().map(|ways| twins.classes(ways));
        plan = Self::given(ways, classes.each_ref().map(Vec::len));
        plan.firsts = std::mem::take(&mut classes[plan.stacks[0].index()]);
        plan
    }

    /// The cheapest order, if each chute would have so many `firsts`.
    fn given(ways: &[Ways; Chute::COUNT], firsts: [usize; Chute::COUNT]) -> Self {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let plans = [[Chute::BANDS, Chute::STACKS], [Chute::STACKS, Chute::BANDS]].map(|sides| {
            ORDERS.map(|order| {
                let (bands, stacks) = (sides[0], order.map(|nth| sides[1][nth]));
                let cost = firsts[stacks[0].index()] as f64 * cost_of_a_first(ways, bands, stacks);
                Self { bands, stacks, firsts: Vec::new(), cost }
            })
        });
        plans.into_iter().flatten().min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there are 12")
    }
}

/// The cycles that `sum` takes for one way of the first stack, with sixteen lanes.
fn cost_of_a_first(ways: &[Ways; Chute::COUNT], bands: [Chute; 3], stacks: [Chute; 3]) -> f64 {
    /// The share of the splits into rows that fit a split into columns, in an empty box.
    const FITTING: f64 = 216.0 / 1680.0;
    let vectors = |lanes: usize| lanes.div_ceil(16) as f64;
    let [_, second, third] = stacks.map(|stack| &ways[stack.index()]);
    let tiles = vectors(third.list.len());
    let tables = bands.map(|band| {
        let rows = &ways[band.index()];
        let (ys, zs) = (second.splits[band.nth()].len(), third.splits[band.nth()].len() as f64);
        let fitting = FITTING * rows.list.len() as f64;
        let groups = fitting.min(rows.splits[stacks[2].nth()].len() as f64);
        let additions = fitting + groups * FITTING * zs + zs;
        2.0 * rows.list.len() as f64
            + additions * (3.0 * vectors(ys) + 12.0)
            + 6.0 * tiles * ys as f64
    });
    tables.iter().sum::<f64>()
        + tiles * (4 * second.list.len() + 10 * second.splits[0].len()) as f64
}
