//! The adviser's matters of judgement. They are shares and turns, never money or mileposts, so that they hold on any
//! board. Change one only with hundreds of games that show a gain.

// What a turn is worth.

/// As a share of what a train would earn with one load always aboard and no track to pay for.
pub(super) const RATE_OF_ANY_TRAIN: f64 = 0.36;
/// The share that each place for a load adds to that.
pub(super) const RATE_PER_LOAD: f64 = 0.05;
/// The share by which it grows by the end of the game, when most track is there.
pub(super) const RATE_GROWTH: f64 = 0.2;

// What track is worth.

/// The share of new track's cost that later runs give back, while the whole game is left.
pub(super) const INVESTED_SHARE: f64 = 0.22;
/// What track on the winning network weighs when a line is chosen, against other track.
pub(super) const NETWORK_TRACK_WEIGHT: f64 = 0.8;
/// The share of what a run saves on the winning network that counts for the run.
pub(super) const NETWORK_CREDIT: f64 = 0.5;
/// Sections do not fill a turn's budget exactly, so later turns are counted on for this share of it.
pub(super) const USABLE_BUDGET: f64 = 0.8;
/// What a fee weighs against other money, since it is a rival's gain as well as a loss.
pub(super) const FEE_WEIGHT: f64 = 2.0;
/// A ride buys no track, and so is paid for again. This many more fees count, while the whole game is left.
pub(super) const LATER_RIDES: f64 = 6.0;
/// The winning network is begun this many turns before it must be.
pub(super) const NETWORK_LEAD_TURNS: f64 = 1.5;
/// The cash that is kept back from it until a run is sure to win, in usual payoffs.
pub(super) const NETWORK_RESERVE_IN_PAYOFFS: f64 = 2.0;

// The position after a run.

/// The cash that the next run is likely to need, in usual payoffs.
pub(super) const RESERVE_IN_PAYOFFS: f64 = 0.8;
/// What each unit short of that reserve costs.
pub(super) const SHORTAGE_WEIGHT: f64 = 0.5;
/// The share of the extra way back from a remote city that counts against a run that ends there.
pub(super) const REMOTENESS_WEIGHT: f64 = 0.4;
/// Money comes in lumps, so a winner earns about this many usual payoffs more than is needed.
pub(super) const OVERSHOOT_IN_PAYOFFS: f64 = 0.8;
/// A rough leg may overstate its track, so an order is kept until it is this many usual payoffs in debt.
pub(super) const DEBT_IN_PAYOFFS: f64 = 0.4;

// Cards to come.

/// What a new card is worth, in usual payoffs.
pub(super) const NEW_CARD_IN_PAYOFFS: f64 = 0.08;
/// Each delivery brings a new card, and so what is planned after it counts for only this share.
pub(super) const TRUST_PER_DELIVERY: f64 = 0.9;
/// Runs within this many turns of the best are tried on cards to come.
pub(super) const CONTENDER_TURNS: f64 = 1.5;
/// A turn that has been played can no longer be shared with a later card, and so counts as this many.
pub(super) const PLAYED_TURN_WEIGHT: f64 = 1.15;
/// The share of a run's known rough error that is taken to hold once the cards have changed.
pub(super) const EXACT_SHARE: f64 = 0.5;

// Discards.

/// A hand that gains more than this many usual payoffs is never discarded.
pub(super) const GOOD_HAND_IN_PAYOFFS: f64 = 1.2;
/// The same for quick advice, which misses a few discards by it.
pub(super) const FAIR_HAND_IN_PAYOFFS: f64 = 0.6;
/// Guessed legs go the long way round, and so a hand that is judged by them is this many turns better than it looks.
pub(super) const GUESS_ERROR_TURNS: f64 = 0.5;
/// The turns that a new hand must save: the one that it takes, and a margin.
pub(super) const DISCARD_TURNS: f64 = 1.2;
/// The same margin, where the discard has been played out on cards to come.
pub(super) const DISCARD_MARGIN_TURNS: f64 = 0.35;

// Spare loads.

/// The shares of the track and of the time to its city that count against a spare load.
pub(super) const SPARE_SPUR_WEIGHT: f64 = 0.7;
pub(super) const SPARE_TIME_WEIGHT: f64 = 0.5;
/// The chance that a demand in hand, which the run leaves unserved, is served after all.
pub(super) const UNSERVED_SHARE: f64 = 0.25;

// The forecast of the win.

/// The measure of a run is right for about this many turns ahead.
pub(super) const FORECAST_NEAR_TURNS: f64 = 10.0;
/// Of the turns beyond those, this share is played.
pub(super) const FORECAST_FAR_SHARE: f64 = 0.82;

// Upgrades.

/// The share by which income grows if a train's room is doubled.
pub(super) const GROWTH_PER_CAPACITY: f64 = 0.05;
/// The cash that an upgrade must leave at the end of the run, in usual payoffs.
pub(super) const UPGRADE_RESERVE_IN_PAYOFFS: f64 = 0.35;
/// The most that an upgrade may hold the run up.
pub(super) const UPGRADE_DELAY_TURNS: f64 = 0.1;
