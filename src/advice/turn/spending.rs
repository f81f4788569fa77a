//! What to buy this turn: the run's track, a better train, or the winning network.

use super::candidate::Candidate;
use super::judgement::{NETWORK_LEAD_TURNS, NETWORK_RESERVE_IN_PAYOFFS};
use super::layout::Section;
use super::network::Network;
use super::outlook::Outlook;
use super::purse::Purse;
use super::situation::{Situation, amount};
use super::walk::Walk;
use crate::advice::line::Hop;
use crate::play::Action;

/// `walk` has run as far as its turn allows. `built` is the track of its earlier turns, and gets this one's too.
pub(super) fn for_run(
    situation: &Situation,
    outlook: &Outlook,
    run: &Candidate,
    walk: &mut Walk,
    built: &mut Vec<Section>,
) -> Vec<Action> {
    let (Some(needed), Some(last)) = (walk.spend(), run.arrivals.last()) else { return Vec::new() };
    let owed = run.layout.cost(needed.end..run.layout.sections.len()) + last.fees;
    let built_before = built.len();
    built.extend(&run.layout.sections[needed]);
    if let Some(network) = run.network.as_ref().filter(|_| outlook.can_win() && run.upgrade.is_none()) {
        let building_turns = (network.cost + owed) as f64 / situation.budget as f64;
        if run.turns_to_win - (walk.turn as f64) < building_turns + NETWORK_LEAD_TURNS {
            let wins = run.winning_turn.is_some();
            let reserve = if wins { 0.0 } else { NETWORK_RESERVE_IN_PAYOFFS * outlook.worth.payoff };
            // What the run still needs is not the network's to spend.
            let kept = owed + reserve as i64;
            // With the win due next turn, money that it does not need may as well buy time.
            let is_win_near = wins && last.turn <= walk.turn + 1;
            let surplus = if is_win_near { surplus(situation, network, last.cash) } else { 0 };
            walk.purse.cash -= kept;
            Builder { purse: &mut walk.purse, sections: built }.build_network(situation, network, surplus, walk.turn);
            walk.purse.cash += kept;
        }
    }
    let upgrade = run.upgrade.filter(|upgrade| upgrade.turn == walk.turn);
    let upgrade = upgrade.map(|upgrade| Action::Upgrade { to: upgrade.train.name.clone() });
    upgrade.into_iter().chain(build_action(situation, &built[built_before..])).collect()
}

fn build_action(situation: &Situation, sections: &[Section]) -> Option<Action> {
    let sections: Vec<_> = sections.iter().map(|section| section.drawn(situation.board)).collect();
    (!sections.is_empty()).then_some(Action::Build { sections })
}

/// For a player who has the money to win, and lacks only the network.
pub(super) fn for_network(situation: &Situation, network: &Network) -> Option<Action> {
    let mut builder = Builder { purse: &mut Purse::now(situation), sections: &mut Vec::new() };
    builder.build_network(situation, network, surplus(situation, network, situation.cash), 0);
    build_action(situation, builder.sections)
}

/// The turns in which such a player builds it, this one included.
pub(super) fn turns_for_network(situation: &Situation, network: &Network) -> Option<usize> {
    let mut builder = Builder { purse: &mut Purse::now(situation), sections: &mut Vec::new() };
    let mut surplus = surplus(situation, network, situation.cash);
    for turn in 0.. {
        let built_before = builder.sections.len();
        surplus = builder.build_network(situation, network, surplus, turn);
        if builder.sections.len() >= network.sections.len() {
            return Some(turn + 1);
        }
        if builder.sections.len() == built_before && !situation.may_hold_up(turn) {
            break;
        }
        *builder.purse = Purse::new(situation, builder.purse.cash);
    }
    None
}

/// What is left of `cash` after the network and the cash to win.
fn surplus(situation: &Situation, network: &Network, cash: i64) -> i64 {
    cash - network.cost - amount(situation.board.rules().cash_to_win())
}

/// A section of the winning network.
struct Unbuilt {
    cheap: Section,
    /// The same section drawn from its other end, if it can be.
    turned: Option<Section>,
    /// `cheap` is drawn from the end that its line comes to.
    is_drawn_back: bool,
}

impl Unbuilt {
    fn new(situation: &Situation, hop: &Hop) -> Option<Self> {
        let cheap = Section::of(situation.board, hop)?;
        let price = situation.position.step(cheap.to, cheap.from).ok();
        let turned = price.map(|price| Section::new(situation.board, cheap.to, cheap.from, amount(price.total())));
        Some(Self { cheap, turned, is_drawn_back: cheap.from == hop.to })
    }
}

/// What has been built, and what the turn may still spend.
struct Builder<'a> {
    purse: &'a mut Purse,
    sections: &'a mut Vec<Section>,
}

impl Builder<'_> {
    /// Builds what it can of a network. Up to `surplus` may go on paying to enter major cities, where no more sections
    /// may be drawn out of them this turn. `turn` counts from 0 for this one. Returns what is left of the surplus.
    fn build_network(&mut self, situation: &Situation, network: &Network, mut surplus: i64, turn: usize) -> i64 {
        let position = situation.position;
        let mut reached = position.starts().to_vec();
        let ends: Vec<_> = self.sections.iter().map(|section| section.to).collect();
        position.piece(&ends).into_iter().for_each(|post| reached[post] = true);
        let is_built = |hop: &Hop| {
            self.sections.iter().any(|built| [[hop.from, hop.to], [hop.to, hop.from]].contains(&[built.from, built.to]))
        };
        let mut left: Vec<_> = network
            .sections
            .iter()
            .filter(|hop| !is_built(hop))
            .filter_map(|hop| Unbuilt::new(situation, hop))
            .collect();
        loop {
            let can_draw = |section: &Section| {
                reached[section.from]
                    && self.purse.can_draw(section)
                    && situation.may_build_in(turn, [section.from, section.to])
            };
            // A line that can only begin in a major city has the first claim on the turn's sections out of them.
            let claims: u32 =
                left.iter().filter(|next| !next.is_drawn_back).map(|next| u32::from(next.cheap.leaves_major)).sum();
            let way_to_draw = |next: &Unbuilt| {
                let dear = next.turned.filter(|turned| turned.cost - next.cheap.cost <= surplus.max(0));
                let ways = if next.is_drawn_back && next.cheap.leaves_major && claims >= self.purse.starts {
                    [dear, Some(next.cheap)]
                } else {
                    [Some(next.cheap), dear]
                };
                ways.into_iter().flatten().find(can_draw)
            };
            let drawable = left.iter().enumerate().filter_map(|(index, next)| Some((index, way_to_draw(next)?)));
            // A stroke goes on for as long as it can, so that the crayon is seldom lifted.
            let crayon_at = self.sections.last().map(|last| last.to);
            let next = drawable.min_by_key(|(_, section)| Some(section.from) != crayon_at);
            let Some((index, section)) = next else { return surplus };
            surplus -= section.cost - left.remove(index).cheap.cost;
            self.purse.draw(&section);
            self.sections.push(section);
            position.piece(&[section.to]).into_iter().for_each(|post| reached[post] = true);
        }
    }
}
