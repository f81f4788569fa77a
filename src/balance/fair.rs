//! Resetting payoffs by the audit's rule.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::error::BalanceError;
use crate::audit::{Deck, Matrix, Payoff, Rate};
use crate::board::{Board, Card};
use crate::control::Control;
use crate::plan::Position;

/// Which payoffs to reset.
#[derive(Clone, Debug, PartialEq)]
pub enum Chosen {
    All,
    Outliers,
    /// By their numbers, from 1.
    Cards(Vec<RangeInclusive<usize>>),
}

/// `all`, `outliers`, or numbers such as `3,7,12-20`.
impl FromStr for Chosen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (0 < first && first <= last).then_some(first..=last)
        };
        match text.trim().to_lowercase().as_str() {
            "all" => Ok(Self::All),
            "outliers" => Ok(Self::Outliers),
            numbers => {
                let ranges = numbers.split(',').map(range).collect::<Option<_>>();
                ranges.map(Self::Cards).ok_or("write all, outliers, or cards' numbers such as 3,7,12-20")
            }
        }
    }
}

/// The board's deck, with the chosen payoffs made fair. With no `rate`, the deck keeps its own.
pub fn make_fair(
    board: &Arc<Board>,
    chosen: &Chosen,
    rate: Option<Rate>,
    control: &Control,
) -> Result<Vec<Card>, BalanceError> {
    let mut cards = board.draft().cards.clone();
    let position = Position::open(board.clone());
    let mut deck = Deck::new(&position, &Matrix::new(&position, control)?);
    if deck.payoffs.is_empty() {
        return Err(BalanceError::NoDemands);
    }
    if let Chosen::Cards(ranges) = chosen
        && let Some(range) = ranges.iter().find(|range| *range.end() > cards.len())
    {
        return Err(BalanceError::NoSuchCard { number: *range.end(), last: cards.len() });
    }
    deck.rate = rate.unwrap_or(deck.rate);
    let is_chosen = |payoff: &&Payoff| match chosen {
        Chosen::All => true,
        Chosen::Outliers => deck.is_outlier(payoff),
        Chosen::Cards(ranges) => ranges.iter().any(|range| range.contains(&payoff.card)),
    };
    for payoff in deck.payoffs.iter().filter(is_chosen) {
        cards[payoff.card - 1][payoff.place].pays = deck.fair(payoff);
    }
    Ok(cards)
}
