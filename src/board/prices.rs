//! A board's price list, and what-if changes to it.

use indexmap::IndexMap;

use super::{Board, Draft};
use crate::money::Money;
use crate::names::{self, NameError};

/// New prices, by the name of an entry of `prices` or of a link.
pub type PriceChanges = IndexMap<String, Money>;

/// An entry of a price list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PriceId(pub(super) u32);

impl PriceId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The entries of a board's `prices`, then those of its links.
#[derive(Clone, Debug, PartialEq)]
pub struct Prices {
    names: Vec<String>,
    amounts: Vec<Money>,
    first_link: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PriceError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("{name}: {cause}")]
    Amount { name: String, cause: String },
}

impl Prices {
    pub(super) fn of(draft: &Draft) -> Self {
        let entries = draft.prices.iter().map(|(name, &price)| (names::key(name), price));
        let links = draft.links.iter().map(|link| (link.label(), link.price.unwrap_or_default()));
        let (names, amounts) = entries.chain(links).unzip();
        Self { names, amounts, first_link: draft.prices.len() }
    }

    pub fn amount(&self, id: PriceId) -> Money {
        self.amounts[id.index()]
    }

    pub fn name(&self, id: PriceId) -> &str {
        &self.names[id.index()]
    }

    pub fn of_link(&self, link: usize) -> PriceId {
        PriceId((self.first_link + link) as u32)
    }

    /// The entries of the board's `prices`.
    pub fn entries(&self) -> impl Iterator<Item = PriceId> + use<> {
        (0..self.first_link as u32).map(PriceId)
    }

    pub fn with(mut self, id: PriceId, amount: Money) -> Self {
        self.amounts[id.index()] = amount;
        self
    }
}

impl Board {
    /// Every price that can be changed: a seam or a gate has none.
    pub fn changeable_prices(&self) -> Vec<PriceId> {
        let links = (0..self.links().len()).filter(|&link| self.links()[link].kind.has_price());
        self.prices.entries().chain(links.map(|link| self.prices.of_link(link))).collect()
    }

    /// The draft with `changes` written into it.
    pub fn draft_with(&self, changes: &PriceChanges) -> Result<Draft, PriceError> {
        let (prices, mut draft) = (self.prices_with(changes)?, self.draft.clone());
        draft.prices.values_mut().zip(prices.entries()).for_each(|(price, id)| *price = prices.amount(id));
        for (index, link) in draft.links.iter_mut().enumerate() {
            link.price = link.price.map(|_| prices.amount(prices.of_link(index)));
        }
        Ok(draft)
    }

    /// The price list with `changes` made. A name that several links share changes them all.
    pub fn prices_with(&self, changes: &PriceChanges) -> Result<Prices, PriceError> {
        let mut prices = self.prices.clone();
        if changes.is_empty() {
            return Ok(prices);
        }
        let mut by_name: IndexMap<String, Vec<PriceId>> = IndexMap::new();
        for id in self.changeable_prices() {
            by_name.entry(names::key(prices.name(id))).or_default().push(id);
        }
        let index = names::Index::new("price or link", by_name.values().map(|ids| self.prices.name(ids[0])));
        for (name, &amount) in changes {
            if let Some(cause) = amount.over_limit() {
                return Err(PriceError::Amount { name: name.clone(), cause });
            }
            prices = by_name[index.whole(name)?].iter().fold(prices, |prices, &id| prices.with(id, amount));
        }
        Ok(prices)
    }
}
