//! The price of a step. The search's weights and the ledger both come from here.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, Features, LinkKind, PostId, PriceId, Prices};
use crate::game::Conditions;
use crate::grid::Edge;
use crate::keywords::keywords;
use crate::money::Money;

keywords! {
    /// A section to draw, or one of the three free steps. `City` is everyone's track: a major city's, or a gate.
    StepKind { Build = "build", City = "city", Own = "own", Ferry = "ferry" }
}

/// What one step costs, part by part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub kind: StepKind,
    /// The milepost drawn to: its terrain, its city or its ferry.
    pub post: PriceId,
    pub post_cost: Money,
    /// The dearest water crossed, as an index into the board's waters.
    pub water: Option<usize>,
    pub water_cost: Money,
    /// A link, or `diagonal`.
    pub extra: Option<PriceId>,
    pub extra_cost: Money,
}

impl Price {
    pub fn total(&self) -> Money {
        self.post_cost + self.water_cost + self.extra_cost
    }
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closed {
    Barrier,
    /// The seat that has the section.
    Rival(usize),
    FullCity,
    FullFerry,
    Avoided,
    /// An event stops building there for now.
    Event,
    /// It costs this much, which is over the turn's budget.
    TooDear(Money),
}

impl Closed {
    /// Whether the place has as many rivals as it allows.
    pub fn is_full(self) -> bool {
        matches!(self, Self::FullCity | Self::FullFerry)
    }
}

/// Prices steps for one player.
#[derive(Clone, Debug)]
pub(crate) struct Pricer {
    pub board: Arc<Board>,
    pub prices: Prices,
    pub seat: usize,
    /// The seat that has each section.
    pub owners: FxHashMap<Edge, usize>,
    pub closed: FxHashMap<PostId, Closed>,
    pub avoided_steps: FxHashSet<Edge>,
    pub conditions: Conditions,
}

impl Pricer {
    pub fn on_empty_board(board: Arc<Board>, prices: Prices) -> Self {
        Self {
            board,
            prices,
            seat: 0,
            owners: FxHashMap::default(),
            closed: FxHashMap::default(),
            avoided_steps: FxHashSet::default(),
            conditions: Conditions::default(),
        }
    }

    /// The entry of the price list that drawing to a milepost pays.
    pub fn paid_for(&self, post: PostId) -> PriceId {
        self.board.ferry_at(post).map_or_else(|| self.board.terrain(post), |ferry| self.prices.of_link(ferry))
    }

    /// Whether a step has track on it, or is to be avoided.
    pub fn has_mark(&self, step: Edge) -> bool {
        self.owners.contains_key(&step) || self.avoided_steps.contains(&step)
    }

    /// The price of drawing between two mileposts that are beside each other, if that step is open.
    #[inline]
    pub fn step(&self, from: PostId, to: PostId) -> Result<Price, Closed> {
        let features = self.board.features(from, to);
        let link = features.and_then(|features| features.link);
        if link.is_none() && features.is_some_and(|features| features.barrier) {
            return Err(Closed::Barrier);
        }
        let owner = self.owners.get(&self.board.edge(from, to)).copied();
        if let Some(rival) = owner.filter(|&owner| owner != self.seat) {
            return Err(Closed::Rival(rival));
        }
        if let Some(&closed) = self.closed.get(&from).or_else(|| self.closed.get(&to)) {
            return Err(closed);
        }
        if self.avoided_steps.contains(&self.board.edge(from, to)) {
            return Err(Closed::Avoided);
        }
        let price = self.price(from, to, features, owner.is_some());
        if price.kind == StepKind::Build && self.conditions.bar_building(&self.board, [from, to], 0) {
            return Err(Closed::Event);
        }
        match self.board.rules().turn_budget {
            Some(budget) if price.total() > budget => Err(Closed::TooDear(price.total())),
            _ => Ok(price),
        }
    }

    /// What a step costs, open or not.
    #[inline]
    pub fn price(&self, from: PostId, to: PostId, features: Option<&Features>, is_own: bool) -> Price {
        let (board, prices) = (&*self.board, &self.prices);
        let link = features.and_then(|features| features.link);
        let link_kind = link.map(|link| board.links()[link].kind);
        let kind = if link_kind == Some(LinkKind::Ferry) {
            StepKind::Ferry
        } else if link_kind == Some(LinkKind::Gate) || board.is_city_hop(from, to) {
            StepKind::City
        } else if is_own {
            StepKind::Own
        } else {
            StepKind::Build
        };
        let is_diagonal = board.grid().is_diagonal(board.point(from), board.point(to));
        let extra = link.map(|link| prices.of_link(link)).or(board.diagonal_price().filter(|_| is_diagonal));
        let waters = features.filter(|_| link.is_none()).map_or(&[][..], |features| &features.waters);
        let water = waters.iter().copied().rev().max_by_key(|&water| prices.amount(board.water_price(water)));
        let post = self.paid_for(to);
        let paid =
            |id: Option<PriceId>| id.filter(|_| kind == StepKind::Build).map_or(Money::ZERO, |id| prices.amount(id));
        Price {
            kind,
            post,
            post_cost: paid(Some(post)),
            water,
            water_cost: paid(water.map(|water| board.water_price(water))),
            extra,
            extra_cost: paid(extra),
        }
    }
}
