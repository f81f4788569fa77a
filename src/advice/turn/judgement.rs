//! The adviser's matters of judgement. They are shares and turns, never money or mileposts, so that they hold on any
//! board. Change one only with hundreds of games that show a gain.

/// What a turn is worth, as a share of what a train would earn with one load always aboard and no track to pay for.
pub(super) const RATE_OF_ANY_TRAIN: f64 = 0.39;
/// The share that each place for a load adds to that.
pub(super) const RATE_PER_LOAD: f64 = 0.05;
/// The share of new track's cost that later runs give back, while the whole game is left.
pub(super) const INVESTED_SHARE: f64 = 0.28;
/// What track on the winning network weighs when a line is chosen, against other track.
pub(super) const NETWORK_TRACK_WEIGHT: f64 = 0.85;
/// The share of what a run saves on the winning network that counts for the run.
pub(super) const NETWORK_CREDIT: f64 = 0.9;
/// The cash that the next run is likely to need, in usual payoffs.
pub(super) const RESERVE_IN_PAYOFFS: f64 = 0.8;
/// What each unit short of that reserve costs.
pub(super) const SHORTAGE_WEIGHT: f64 = 0.5;
/// The share of the extra way back from a remote city that counts against a run that ends there.
pub(super) const REMOTENESS_WEIGHT: f64 = 0.55;
/// Money comes in lumps, so a winner earns about this many usual payoffs more than is needed.
pub(super) const OVERSHOOT_IN_PAYOFFS: f64 = 0.6;
/// What a new card is worth, in usual payoffs.
pub(super) const NEW_CARD_IN_PAYOFFS: f64 = 0.08;
/// Each delivery brings a new card, and so what is planned after it counts for only this share.
pub(super) const TRUST_PER_DELIVERY: f64 = 0.9;
/// The turns that a new hand must save: the one that it takes, and a margin.
pub(super) const DISCARD_TURNS: f64 = 1.15;
/// The winning network is begun this many turns before it must be.
pub(super) const NETWORK_LEAD_TURNS: f64 = 2.5;
/// The share by which income grows if a train's room is doubled.
pub(super) const GROWTH_PER_CAPACITY: f64 = 0.05;
/// The cash that an upgrade must leave at the end of the run, in usual payoffs.
pub(super) const UPGRADE_RESERVE_IN_PAYOFFS: f64 = 0.35;
/// The most that an upgrade may hold the run up.
pub(super) const UPGRADE_DELAY_TURNS: f64 = 0.3;
/// A rough leg to a new city costs at least this share of the cheapest track to it.
pub(super) const LEAST_SHARE_OF_SPUR: f64 = 0.9;
/// A turn's fee often pays for only some of its mileposts, so each costs this many times its even share.
pub(super) const RENT_WASTE: f64 = 1.7;
