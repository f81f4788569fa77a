//! The cost and length between every pair of cities.

use std::cmp::Reverse;

use itertools::Itertools;

use super::routes::{RoutesFrom, each};
use crate::board::Board;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::names;
use crate::plan::{Position, Search};
use crate::table::{Cell, Highlight, Table, row};

const CONVENTION: &str = "Each cell is the cheapest line drawn one way, from the row's city to the column's.";
const DETOURS_SHOWN: usize = 25;

/// Indexed by the board's cities.
#[derive(Clone, Debug)]
pub struct Matrix(Vec<Vec<Option<(Money, usize)>>>);

impl Matrix {
    pub fn new(position: &Position, control: &Control) -> Result<Self, Stopped> {
        let count = position.board().cities().len();
        let row = |from, router: &mut _| {
            let routes = RoutesFrom::new(position, from, router);
            (0..count).map(|to| routes.length(to)).collect()
        };
        each(count, "Routes from city", control, row).map(Self)
    }

    pub fn cost(&self, from: usize, to: usize) -> Option<Money> {
        self.0[from][to].map(|(cost, _)| cost)
    }

    pub fn mileposts(&self, from: usize, to: usize) -> Option<usize> {
        self.0[from][to].map(|(_, mileposts)| mileposts)
    }

    /// Costs, lengths, and the pairs whose cheapest line is furthest from their shortest.
    pub fn tables(&self, position: &Position, control: &Control) -> Result<Vec<Table>, Stopped> {
        let board = position.board();
        Ok(vec![
            heat_table("Cost", board, |from, to| self.cost(from, to).map(|cost| cost.0)),
            heat_table("Length", board, |from, to| self.mileposts(from, to).map(|mileposts| mileposts as u64)),
            self.detours(position, control)?,
        ])
    }

    fn detours(&self, position: &Position, control: &Control) -> Result<Table, Stopped> {
        let (board, count) = (position.board(), self.0.len());
        let from_city = |from, search: &mut Option<Search>| {
            let search = search.get_or_insert_with(|| Search::new(board.post_count()));
            search.count_steps(position.graph(), board.area(from));
            let detour = |to| {
                let shortest = board.area(to).iter().filter_map(|&post| search.steps_to(post)).min()?;
                let (cost, mileposts) = self.0[from][to]?;
                (mileposts > shortest).then_some((Reverse(mileposts - shortest), from, to, cost, mileposts))
            };
            (from + 1..count).filter_map(detour).k_smallest(DETOURS_SHOWN).collect_vec()
        };
        let worst = each(count, "Shortest ways from city", control, from_city)?.into_iter().flatten();
        let rows = worst.k_smallest(DETOURS_SHOWN).map(|(Reverse(extra), from, to, cost, mileposts)| {
            let ends = [from, to].map(|city| board.cities()[city].name.clone());
            (row![&ends[0], &ends[1], cost, mileposts, mileposts - extra, extra], Highlight::Route(ends))
        });
        Ok(Table::spotted("Detours", &["From", "To", "Cost", "Mileposts", "Shortest", "Longer by"], rows)
            .noted("The pairs whose cheapest line is furthest from their shortest."))
    }
}

fn heat_table(title: &str, board: &Board, value: impl Fn(usize, usize) -> Option<u64>) -> Table {
    let name = |city: usize| board.cities()[city].name.as_str();
    let order = (0..board.cities().len()).sorted_by_cached_key(|&city| names::fold(name(city))).collect_vec();
    let rows = order.iter().map(|&from| {
        let others = order.iter().filter(|&&to| to != from).filter_map(|&to| value(from, to)).collect_vec();
        let mean = (!others.is_empty()).then(|| others.iter().sum::<u64>() as f64 / others.len() as f64);
        let cells = order.iter().map(|&to| Cell::from(value(from, to).map(|value| value as i64)));
        row![name(from), mean].into_iter().chain(cells).collect()
    });
    let columns = ["From", "Mean"].into_iter().chain(order.iter().map(|&city| name(city))).collect_vec();
    Table { heat: true, ..Table::new(title, &columns, rows).noted(CONVENTION) }
}
