//! What is laid over a board: a plan, players' track, a heat map, pins.

use std::sync::Arc;

use ecolor::Color32;
use itertools::Itertools;

use super::atlas::Scene;
use super::chains::chains;
use super::layer::{Band, Layer};
use super::train::Train;
use super::{Ink, Lettering, Stroke, Text, Trade, Zone, crayon, marks};
use crate::board::{Board, PostId, PriceChanges};
use crate::game::{Crayon, Game};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::names;
use crate::plan::{CostMap, Plan, Position};

#[derive(Clone, Debug, Default)]
pub struct Overlay {
    pub heat_map: Option<Arc<HeatMap>>,
    pub zones: Vec<Arc<Zone>>,
    /// Under the plan, the first lowest.
    pub lines: Vec<Line>,
    pub plan: Option<Arc<Plan>>,
    pub pins: Vec<(Point, Pin)>,
    pub trade: Option<Arc<Trade>>,
    /// The prices that differ from the draft's.
    pub prices: PriceChanges,
    pub hides_legend: bool,
    /// Of cities and waters.
    pub hides_names: bool,
    /// On a printed board, in place of the usual names and prices.
    pub lettering: Option<Arc<Lettering>>,
    /// The players' colours, which a plan must not be mistaken for.
    pub crayons: Vec<Crayon>,
}

#[derive(Clone, Debug)]
pub struct Line {
    chains: Arc<[Vec<Point>]>,
    ink: Ink,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Track,
    Dashed,
    FaintDashed,
    /// A broad band under other lines.
    Glow,
    /// A glow for what comes later.
    FaintGlow,
    /// As wide as its share, up to 1, of the traffic.
    Flow(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pin {
    /// A stop, by its number.
    Stop(usize),
    Train(Train),
    Ring(Ink),
    Cross,
    Tag(String, Ink),
}

/// A tint for each milepost.
#[derive(Debug)]
pub struct HeatMap {
    layer: Layer,
    /// From the outermost: its share of the heat, and whether it has a ring.
    bands: Vec<(f32, bool)>,
    rings: Vec<(Point, Money)>,
}

impl HeatMap {
    const MAX_BANDS: u64 = 40;

    pub fn of_posts(board: &Board, points: &[Point]) -> Self {
        let mut levels = vec![0; board.post_count()];
        points.iter().filter_map(|&at| board.post(at)).for_each(|post| levels[post] = 1);
        Self { layer: Layer::of_board(board, |post| levels[post]), bands: vec![(0.45, true)], rings: Vec::new() }
    }

    /// With a ring for each turn's budget, or for every few turns where they would be too many.
    pub fn of_costs(board: &Board, costs: &CostMap) -> Self {
        let (dearest, far) =
            board.posts().filter_map(|post| Some((costs.cost(post)?.0, post))).max().unwrap_or((0, PostId(0)));
        let turn = board.rules().turn_budget.map_or(dearest.div_ceil(5), |budget| budget.0).max(1);
        let ring = turn * dearest.div_ceil(turn * Self::MAX_BANDS).max(1);
        let rings = dearest.div_ceil(ring).max(1);
        let shades = (Self::MAX_BANDS / rings).min(4);
        let count = (dearest * shades).div_ceil(ring).max(1);
        let level =
            |post| costs.cost(post).map_or(0, |cost| (count + 1 - (cost.0 * shades).div_ceil(ring).max(1)) as u8);
        let bands =
            (1..=count).rev().map(|band| ((band - 1) as f32 / count as f32, band % shades == 0 && band < count));
        let towards_far = |limit: Money| {
            let within = board.posts().filter(|&post| costs.cost(post).is_some_and(|cost| cost <= limit));
            Some((
                within.map(|post| board.point(post)).min_by_key(|&at| board.grid().distance(at, board.point(far)))?,
                limit,
            ))
        };
        let rings = (1..rings).filter_map(|index| towards_far(Money(index * ring))).collect();
        Self { layer: Layer::of_board(board, level), bands: bands.collect(), rings }
    }
}

impl Line {
    pub fn new(edges: impl IntoIterator<Item = Edge>, ink: Ink, style: Style) -> Self {
        Self { chains: chains(&edges.into_iter().map(Edge::ends).collect_vec()).into(), ink, style }
    }

    pub fn through(points: &[Point], ink: Ink, style: Style) -> Self {
        Self::new(Edge::along(points), ink, style)
    }

    /// Steps and how busy each is, the busiest first, as lines of a few widths.
    pub fn flows(steps: &[(Edge, usize)], ink: Ink) -> Vec<Self> {
        let most = steps.first().map_or(1, |&(_, uses)| uses) as f32;
        let grade = |uses: usize| (8.0 * (uses as f32 / most).sqrt()).ceil();
        let grades = steps.chunk_by(|a, b| grade(a.1) == grade(b.1)).rev();
        grades
            .map(|steps| Self::new(steps.iter().map(|step| step.0), ink, Style::Flow(grade(steps[0].1) / 8.0)))
            .collect()
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        let color = scene.palette.ink(self.ink);
        let stroke = match self.style {
            Style::FaintDashed => {
                Stroke::new(scene.size(0.12, 1.8, 4.5), scene.palette.land[0].lerp_to_gamma(color, 0.7))
            }
            Style::Track | Style::Dashed => Stroke::new(scene.size(0.2, 2.6, 7.5), color),
            Style::FaintGlow => {
                Stroke::new(scene.size(0.55, 9.0, 20.0), scene.palette.land[0].lerp_to_gamma(color, 0.17))
            }
            // Wide enough to show from under another glow.
            Style::Glow if self.ink == Ink::Highlight => Stroke::new(scene.size(1.0, 17.0, 36.0), color),
            Style::Glow => Stroke::new(scene.size(0.7, 11.0, 26.0), scene.palette.land[0].lerp_to_gamma(color, 0.5)),
            Style::Flow(share) => {
                let color = scene.palette.land[0].lerp_to_gamma(color, 0.3 + 0.7 * share);
                Stroke::new((scene.size(0.6, 4.0, 20.0) * share * share).max(1.0), color)
            }
        };
        let chains = scene.on_screen(&self.chains);
        // A pale edge tells a blue crayon from a river.
        for chain in chains.iter().filter(|_| self.style == Style::Track && scene.view.scale() >= 6.0) {
            scene.canvas.line(chain.clone(), Stroke::new(stroke.width + 2.0, scene.palette.paper));
            for &at in chain {
                // What is to be built now must not be hidden.
                if self.ink == Ink::Plan {
                    scene.labels.claim_around(at, stroke.width)
                } else {
                    scene.labels.spare(at, stroke.width)
                }
            }
        }
        for chain in chains {
            match self.style {
                Style::Dashed | Style::FaintDashed => scene.canvas.dashed(chain, stroke, scene.size(0.3, 4.0, 12.0)),
                _ if stroke.width < 2.0 || scene.view.scale() < 3.0 => scene.canvas.line(chain, stroke),
                _ => scene.canvas.capped(chain, stroke),
            }
        }
    }
}

impl Overlay {
    /// The players' track, the places closed to the player, and the prices in force.
    pub fn of_position(position: &Position) -> Self {
        let (board, prices) = (position.board(), position.prices());
        let changed =
            board.changeable_prices().into_iter().filter(|&id| prices.amount(id) != board.prices().amount(id));
        let closed = position.closed_posts().sorted_by_key(|&(at, _)| at).flat_map(|(at, why)| {
            let is_full = why.is_full();
            [(at, Pin::Cross)].into_iter().chain(is_full.then(|| (at, Pin::Tag("full".into(), Ink::Warning))))
        });
        let links = position.setting().avoid.iter().filter_map(|avoid| avoid.link());
        let game = position.setting().game.as_ref().map(|(game, _)| game);
        let rings = links.flat_map(Edge::ends).map(|at| (at, Pin::Ring(Ink::Warning)));
        let played = game.map(|game| Self::of_game(game)).unwrap_or_default();
        let events = position.conditions().events.iter();
        Self {
            zones: events.map(|(event, extent)| Zone::new(board, event, extent).into()).collect(),
            pins: closed.chain(rings).chain(played.pins).collect(),
            prices: changed.map(|id| (names::key(prices.name(id)), prices.amount(id))).collect(),
            ..played
        }
    }

    /// The players' track and trains.
    pub fn of_game(game: &Game) -> Self {
        let seats = || 0..game.players.len();
        let trains = seats().filter_map(|seat| Train::of_player(game, seat));
        Self {
            crayons: seats().map(|seat| game.crayon(seat)).collect(),
            lines: Self::tracks(game),
            pins: trains.map(|(at, train)| (at, Pin::Train(train))).collect(),
            ..Self::default()
        }
    }

    fn tracks(game: &Game) -> Vec<Line> {
        let line =
            |seat: usize| Line::new(game.players[seat].track.clone(), Ink::Player(game.crayon(seat)), Style::Track);
        (0..game.players.len()).map(line).collect()
    }

    /// Adds another's lines and pins. Its glows and pins go under what is there, and so hide no track or train.
    pub fn add(&mut self, other: &Self) {
        let (glows, lines): (Vec<_>, Vec<_>) =
            other.lines.iter().cloned().partition(|line| matches!(line.style, Style::Glow | Style::FaintGlow));
        self.lines.splice(0..0, glows);
        self.lines.extend(lines);

        self.zones.extend(other.zones.iter().cloned());
        self.pins.splice(0..0, other.pins.iter().cloned());
    }

    /// Adds a plan, and a numbered pin for each of its stops.
    pub fn with_plan(mut self, plan: Arc<Plan>, board: &Board) -> Self {
        let stations = plan.stations().into_iter().map(|visit| visit.centre(board));
        self.pins.extend(stations.enumerate().map(|(index, at)| (at, Pin::Stop(index + 1))));
        Self { plan: Some(plan), ..self }
    }

    /// Adds the plan's total beside its last stop, for a view that has no receipt.
    pub fn with_total(mut self, board: &Board) -> Self {
        let tag =
            |plan: &Arc<Plan>| Some((plan.stops.last()?.centre(board), Pin::Tag(plan.total.to_string(), Ink::Plan)));
        self.pins.extend(self.plan.as_ref().and_then(tag));
        self
    }

    pub(super) fn price(&self, name: &str) -> Option<Money> {
        if self.prices.is_empty() { None } else { self.prices.get(&names::key(name)).copied() }
    }

    pub(super) fn draw_heat_map(&self, scene: &mut Scene) {
        let Some(heat_map) = &self.heat_map else { return };
        let ring = Stroke::new(1.3, scene.palette.ink(Ink::Other));
        let band = |&(heat, has_ring): &(f32, bool)| Band {
            outline: if has_ring { ring } else { Stroke::NONE },
            ..Band::plain(scene.palette.heat(heat))
        };
        heat_map.layer.draw(scene.view, &heat_map.bands.iter().map(band).collect_vec(), &mut scene.canvas);
    }

    pub(super) fn draw_lines(&self, scene: &mut Scene) {
        self.lines.iter().for_each(|line| line.draw(scene));
        self.plan.iter().for_each(|plan| crayon::draw(plan, scene));
    }

    pub(super) fn draw_pins(&self, scene: &mut Scene) {
        let (palette, radius) = (scene.palette, scene.size(0.45, 8.0, 15.0));
        let mut is_ringed = rustc_hash::FxHashSet::default();
        for (point, pin) in &self.pins {
            let at = scene.at(*point);
            if !scene.shows(&[at]) {
                continue;
            }
            match pin {
                Pin::Stop(number) => {
                    scene.labels.claim_around(at, radius);
                    scene.labels.canvas.circle(at, radius, palette.ink(Ink::Plan), Stroke::new(1.5, palette.paper));
                    scene.labels.canvas.text(Text::new(at, number.to_string(), 1.3 * radius, palette.paper).bold());
                }
                Pin::Ring(ink) if is_ringed.insert(((at.x / 6.0) as i32, (at.y / 6.0) as i32)) => {
                    scene.canvas.circle(
                        at,
                        scene.size(0.48, 6.0, 24.0),
                        Color32::TRANSPARENT,
                        Stroke::new(2.0, palette.ink(*ink)),
                    );
                }
                Pin::Train(train) => train.draw(*point, scene),
                Pin::Cross => {
                    let (arm, width) = (scene.size(0.42, 5.5, 18.0), scene.size(0.1, 2.0, 4.0));
                    marks::cross(at, arm + 1.0, Stroke::new(width + 2.0, palette.paper), &mut scene.canvas);
                    marks::cross(at, arm, Stroke::new(width, palette.ink(Ink::Warning)), &mut scene.canvas);
                }
                Pin::Tag(text, ink) => scene.labels.beside(
                    Text::new(at, text, 11.5, palette.paper).bold(),
                    radius,
                    palette.ink(*ink),
                    true,
                ),
                Pin::Ring(_) => {}
            }
        }
        for (at, pin) in &self.pins {
            if let Pin::Train(train) = pin {
                train.draw_loads(*at, scene);
            }
        }
    }

    /// The small print, which yields to the names of cities.
    pub(super) fn draw_tags(&self, scene: &mut Scene) {
        self.zones.iter().for_each(|zone| zone.draw_label(scene));
        self.trade.iter().for_each(|trade| trade.draw(scene));
        self.plan.iter().for_each(|plan| crayon::annotate(plan, scene));
        for (at, cost) in self.heat_map.iter().flat_map(|heat_map| &heat_map.rings) {
            let text = Text::new(scene.at(*at), cost.to_string(), 11.5, scene.palette.paper).bold();
            scene.labels.beside(text, 0.0, scene.palette.ink(Ink::Other), true);
        }
    }
}
