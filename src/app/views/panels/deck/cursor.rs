//! The cell of the deck that is being typed in. As in a spreadsheet, typing replaces what it holds.

use itertools::Itertools;

use crate::board::{Card, Demand, Draft};
use crate::keywords::keywords;
use crate::money::Money;
use crate::names;

/// Every card has this many rows at least.
const USUAL_DEMANDS: usize = 3;

keywords! {
    Column { Load = "Load", City = "City", Payoff = "Payoff" }
}

/// A demand's place in the deck, whether or not it has been filled in. Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    pub card: usize,
    pub demand: usize,
}

impl Line {
    /// Those of the deck, and of one new card after it.
    pub fn all(deck: &[Card]) -> impl Iterator<Item = Self> {
        let count = |card| deck.get(card).map_or(0, Vec::len).max(USUAL_DEMANDS);
        (0..=deck.len()).flat_map(move |card| (0..count(card)).map(move |demand| Self { card, demand }))
    }

    pub fn text(self, column: Column, deck: &[Card]) -> String {
        let demand = deck.get(self.card).and_then(|card| card.get(self.demand)).filter(|demand| !demand.is_blank());
        demand.map_or(String::new(), |demand| match column {
            Column::Load => demand.load.clone(),
            Column::City => demand.to.clone(),
            Column::Payoff => demand.pays.0.to_string(),
        })
    }
}

/// The names that a column takes.
pub fn options(column: Column, draft: &Draft) -> Vec<&str> {
    match column {
        Column::Load => draft.supplied_loads().collect(),
        Column::City => draft.cities.iter().map(|city| city.name.as_str()).collect(),
        Column::Payoff => Vec::new(),
    }
}

pub struct Cursor {
    pub line: Line,
    pub column: Column,
    /// Since the cell was entered.
    pub typed: Option<String>,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { line: Line::default(), column: Column::Load, typed: None }
    }
}

impl Cursor {
    pub fn type_in(&mut self, text: &str) {
        let fits = |letter: &char| self.column != Column::Payoff || letter.is_ascii_digit();
        let typed = self.typed.get_or_insert_default();
        typed.extend(names::printable(text).chars().filter(fits).take(names::MAX_LENGTH - typed.chars().count()));
    }

    /// The first name in the alphabet that starts with what is typed.
    pub fn completion<'a>(&self, draft: &'a Draft) -> Option<&'a str> {
        let typed = self.typed.as_deref().map(names::fold).filter(|typed| !typed.is_empty())?;
        let options = options(self.column, draft).into_iter();
        options.filter(|option| names::fold(option).starts_with(&typed)).min_by_key(|option| names::fold(option))
    }

    /// Puts what has been typed into the deck.
    pub fn settle(&mut self, deck: &mut Vec<Card>, draft: &Draft) {
        let completion = self.completion(draft);
        let Some(typed) = self.typed.take() else { return };
        let text = completion.map_or_else(|| names::tidy(&typed), Into::into);
        deck.resize(deck.len().max(self.line.card + 1), Card::new());
        let card = &mut deck[self.line.card];
        let blank = Demand { load: String::new(), to: String::new(), pays: Money(0) };
        card.resize(card.len().max(self.line.demand + 1), blank);
        let demand = &mut card[self.line.demand];
        match self.column {
            Column::Load => demand.load = text,
            Column::City => demand.to = text,
            Column::Payoff => demand.pays = Money(text.parse().unwrap_or(0)),
        }
        while card.pop_if(|demand| demand.is_blank()).is_some() {}
        if self.line.card + 1 == deck.len() {
            deck.pop_if(|card| card.is_empty());
        }
    }

    /// By some cells in reading order, back if it is negative.
    pub fn step(&mut self, cells: isize, deck: &[Card]) {
        let all = Line::all(deck).cartesian_product(Column::ALL.iter().copied()).collect_vec();
        let here = all.iter().position(|&cell| cell == (self.line, self.column)).unwrap_or(all.len() - 1);
        (self.line, self.column) =
            here.checked_add_signed(cells).and_then(|to| all.get(to)).copied().unwrap_or(all[here]);
    }
}
