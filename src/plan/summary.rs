//! A plan in sentences and tables, as every interface shows it.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Plan, Step, StepKind, Stop};
use crate::board::Board;
use crate::grid::Edge;
use crate::money::Money;
use crate::table::{Table, row};
use crate::words::{count, list};

impl Plan {
    /// "Paris to Milano", or "Paris, Wien and Roma".
    pub fn title(&self) -> String {
        match &self.stations()[..] {
            [from, to] => format!("{} to {}", from.label(), to.label()),
            stations => list(stations.iter().map(|visit| visit.label()), "and"),
        }
    }

    /// "14 sections, 15 mileposts, 2 turns".
    pub fn extent(&self) -> String {
        let sections = self.steps.iter().filter(|step| step.kind == StepKind::Build).count();
        let turns = self.turns.filter(|&turns| turns > 0).map(|turns| count(turns as usize, "turn"));
        [count(sections, "section"), count(self.steps.len(), "milepost")].into_iter().chain(turns).join(", ")
    }

    /// How far from the best an unproven plan may be.
    pub fn gap(&self) -> Option<String> {
        let (bound, gap) = (self.lower_bound, self.total.saturating_sub(self.lower_bound));
        (!self.proven)
            .then(|| format!("Not proven: it may be up to {gap} above the cheapest, which costs at least {bound}."))
    }

    /// What the plan chose, assumed and saved.
    pub fn notes(&self, board: &Board) -> Vec<String> {
        let mut notes = Vec::new();
        for visit in &self.stops {
            notes.extend(match &visit.stop {
                Stop::Load(load) => Some(format!("{load} comes from {}.", visit.label())),
                Stop::AnyMajor if visit.added => {
                    Some(format!("Track must start at a major city, so this opens at {}.", visit.label()))
                }
                Stop::AnyMajor => Some(format!("The major city is {}.", visit.label())),
                Stop::MyTrack if visit.added => Some(format!("It joins your track at {}.", board.place(visit.at))),
                _ => None,
            });
        }
        if !self.left_out.is_empty() {
            notes.push(format!("It leaves out {}.", list(&self.left_out, "and")));
        }
        if let Some(start) = self.assumed_start {
            let opening = self.legal_opening.map(|opening| {
                format!(
                    " As a legal opening, from a major city, it costs {}{}.",
                    if opening.proven { "" } else { "at most " },
                    opening.total
                )
            });
            notes.push(format!(
                "{} is taken as reached, as if your track were there.{}",
                board.place(start),
                opening.unwrap_or_default()
            ));
        }
        if let Some(saving) = self.outward_saving {
            let other = if saving.same_track { "the same track drawn one way" } else { "the cheapest one-way line" };
            notes.push(format!(
                "Drawing out of major cities saves {}: {other} costs {}.",
                saving.saved,
                self.total + saving.saved
            ));
        }
        if let Some(starts) = board.rules().starts_per_turn().filter(|_| self.starts_cost_a_turn) {
            notes.push(format!(
                "It is the limit of {} a turn out of major cities, not money, that costs a turn.",
                count(starts as usize, "section")
            ));
        }
        if self.sections().next().and_then(|step| step.turn).is_some_and(|turn| turn > 1) {
            notes.push("Your cash pays for none of it this turn.".into());
        }
        notes
    }

    /// One row a step, in travel order.
    pub fn ledger(&self, board: &Board) -> Table {
        let columns = [
            "Branch",
            "Turn",
            "Heading",
            "From",
            "To",
            "Terrain",
            "Price",
            "Water",
            "Crossing",
            "Link",
            "Surcharge",
            "Cost",
            "Total",
        ];
        let row = |step: &Step| {
            let is_built = step.kind == StepKind::Build;
            row![
                (self.branches.len() > 1).then_some(step.branch),
                step.turn,
                step.heading.word(),
                board.place(step.from),
                board.place(step.to),
                step.ground(),
                is_built.then_some(step.terrain_cost),
                step.water.clone().filter(|_| is_built),
                step.water.as_ref().filter(|_| is_built).map(|_| step.water_cost),
                step.extra.clone(),
                Some(step.extra_cost).filter(|&cost| cost > Money::ZERO),
                step.cost,
                step.running_total,
            ]
        };
        Table::new("Ledger", &columns, self.steps.iter().map(row))
            .noted("In travel order; From and To are the direction of drawing.")
    }

    /// The ledger for a narrow space, and the step in each row. A network has a row for each branch's subtotal.
    pub fn receipt(&self, board: &Board) -> (Table, Vec<Option<Edge>>) {
        let mut rows = Vec::new();
        for (index, steps) in self.steps.chunk_by(|a, b| a.branch == b.branch).enumerate() {
            rows.extend(steps.iter().map(|step| {
                let (from, to) = (board.place(step.from), board.place(step.to));
                (
                    row![step.turn, step.heading.word(), from, to, step.parts(), step.cost, step.running_total],
                    Some(step.edge()),
                )
            }));
            if let Some(branch) = self.branches.get(index).filter(|_| self.branches.len() > 1) {
                let (from, to) = (board.place(branch.from), board.place(branch.to));
                rows.push((row!["", "", from, to, format!("Branch {}", index + 1), branch.subtotal, ""], None));
            }
        }
        let (rows, steps): (Vec<_>, _) = rows.into_iter().unzip();
        (Table::new("Ledger", &["Turn", "Way", "From", "To", "Paid for", "Cost", "Total"], rows), steps)
    }

    /// What was paid for each terrain, water and link: its name, how often, and how much. They add up to the total.
    pub fn subtotals(&self) -> Vec<(String, usize, Money)> {
        let sections = || self.steps.iter().filter(|step| step.kind == StepKind::Build);
        let terrains = sections().map(|step| (step.ground(), step.terrain_cost));
        let waters = sections().filter_map(|step| Some((step.water_kind.clone()?, step.water_cost)));
        let extras = sections()
            .filter(|step| step.extra_cost > Money::ZERO)
            .filter_map(|step| Some((step.extra.clone()?, step.extra_cost)));
        let mut sums = IndexMap::<_, (usize, Money)>::new();
        for (name, cost) in terrains.chain(waters).chain(extras) {
            let sum = sums.entry(name).or_default();
            *sum = (sum.0 + 1, sum.1 + cost);
        }
        sums.into_iter().map(|(name, (times, cost))| (name, times, cost)).collect()
    }

    /// The ledger, then the subtotals, and for a network its branches and the train's trips.
    pub fn tables(&self, board: &Board, trips: &[super::Trip]) -> Vec<Table> {
        let subtotals = self.subtotals().into_iter().map(|(name, times, cost)| row![name, times, cost]);
        let mut tables = vec![self.ledger(board), Table::new("Subtotals", &["Paid for", "Times", "Cost"], subtotals)];
        if self.branches.len() > 1 {
            let branches = self.branches.iter().enumerate();
            let rows = branches.map(|(index, branch)| {
                row![index + 1, board.place(branch.from), board.place(branch.to), branch.steps, branch.subtotal]
            });
            tables.push(Table::new("Branches", &["Branch", "From", "To", "Mileposts", "Subtotal"], rows));
        }
        if self.stations().len() > 2 {
            tables.push(super::Trip::table(trips));
        }
        tables
    }
}

impl super::Trip {
    pub fn table(trips: &[Self]) -> Table {
        let rows = trips
            .iter()
            .map(|trip| row![&trip.from, &trip.to, trip.mileposts, Some(trip.ferries).filter(|&ferries| ferries > 0)]);
        Table::new("Trips", &["From", "To", "Mileposts", "Ferries"], rows)
            .noted("How far the train runs between stops.")
    }
}

impl Step {
    /// "mountain 2 + Ohio 2".
    pub fn parts(&self) -> String {
        if self.kind != StepKind::Build {
            return self.ground();
        }
        let water = self.water.as_ref().map(|water| format!("{water} {}", self.water_cost.0));
        let extra = self
            .extra
            .as_ref()
            .filter(|_| self.extra_cost > Money::ZERO)
            .map(|extra| format!("{extra} {}", self.extra_cost.0));
        [format!("{} {}", self.ground(), self.terrain_cost.0)].into_iter().chain(water).chain(extra).join(" + ")
    }

    /// What the step pays for, or why it is free.
    pub fn ground(&self) -> String {
        match (self.kind, self.terrain.as_str()) {
            (StepKind::Build, "small" | "medium" | "major") => format!("{} city", self.terrain),
            (StepKind::Build, "ferry") => "ferry port".into(),
            (StepKind::Build, terrain) => terrain.into(),
            (StepKind::City, _) if self.extra.as_ref().is_some_and(|link| link != "diagonal") => "gate".into(),
            (StepKind::City, _) => "city hop".into(),
            (StepKind::Own, _) => "own track".into(),
            (StepKind::Ferry, _) => "ferry crossing".into(),
        }
    }
}
