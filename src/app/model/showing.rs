//! What the user is looking at, as far as that decides what must be worked out. None of it is saved or undone.

use super::earlier::{ComparedWith, Earlier};
use super::review::ReviewStep;
use super::state::Mode;
use crate::app::by_address::ByAddress;
use crate::board::{Board, PriceChanges};
use crate::grid::Point;
use crate::keywords::keywords;
use crate::plan::Plan;
use crate::playtest::Trial;
use crate::report::Highlight;

keywords! {
    /// The pages of Game mode.
    GamePage { Turn = "My turn", Plan = "Next build", Players = "Players" }
}

keywords! {
    /// The pages of Design mode.
    DesignPage { Check = "Check", Matrix = "Matrix", Compare = "Compare", Audit = "Audit", Playtest = "Playtest", Board = "Board", Deck = "Deck" }
}

keywords! {
    /// The pages under a plan's total.
    ReceiptPage {
        Ledger = "Ledger", Orders = "Orders", Trips = "Trips", Shorter = "Shorter", Sketch = "Sketch", Why = "Why",
        Prices = "Prices",
    }
}

/// What tints the map, to show why a route was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tint {
    Explored,
    Costs,
}

/// What a click under the pointer would do, which is priced before it is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preview {
    Stop(Point),
    Line(CheapestLine),
}

/// The cheapest line between two mileposts that is open to one player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheapestLine {
    pub seat: usize,
    pub from: Point,
    pub to: Point,
}

/// A wish to bring some mileposts into view, or with none the whole board.
#[derive(Default)]
pub struct LookAt {
    /// It rises with each wish, so that the map turns once for each.
    pub serial: u64,
    pub points: Vec<Point>,
}

/// A playtest that has been asked for. It goes on with the board as it was then.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaytestRequest {
    pub trial: Trial,
    pub board: ByAddress<Board>,
    pub what_if: PriceChanges,
    pub earlier: Option<Earlier>,
}

pub struct Showing {
    pub mode: Mode,
    pub game_page: GamePage,
    /// The user has asked to put their train somewhere else.
    pub is_placing_train: bool,
    pub design_page: DesignPage,
    pub receipt_page: ReceiptPage,
    pub tint: Tint,
    /// The alternative that stands in for the cheapest plan, for as long as it is on offer.
    pub picked: Option<ByAddress<Plan>>,
    pub preview: Option<Preview>,
    /// The finding or the row that was last clicked.
    pub highlight: Option<Highlight>,
    /// The earlier version of the board that Compare starts from.
    pub compared_with: ComparedWith,
    pub playtest: Option<PlaytestRequest>,
    /// How many playtests have been asked for, so that the same one can be run again.
    pub playtests: u32,
    /// Of the game that is replayed, from 0.
    pub replayed_round: usize,
    /// How often the user has asked for a study again.
    pub retries: u32,
    pub hides_photo: bool,
    pub hides_names: bool,
    /// The steps of the review, and how many of them are done.
    pub review: Vec<ReviewStep>,
    pub reviewed: usize,
    pub look_at: LookAt,
}

/// A change to what is showing.
#[derive(Clone, Debug)]
pub enum Navigation {
    Mode(Mode),
    GamePage(GamePage),
    PlaceTrain(bool),
    DesignPage(DesignPage),
    ReceiptPage(ReceiptPage),
    Tint(Tint),
    Pick(Option<ByAddress<Plan>>),
    Preview(Option<Preview>),
    /// Shows something on the map, or lets it go if it is showing.
    ToggleHighlight(Highlight),
    CompareWith(ComparedWith),
    StartPlaytest(PlaytestRequest),
    ReplayRound(usize),
    Retry,
    HidePhoto(bool),
    HideNames(bool),
    StartReview(Vec<ReviewStep>),
    /// Goes to the step with this index, or past the last.
    Review(usize),
    LookAt(Vec<Point>),
}

impl Showing {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            game_page: GamePage::Turn,
            is_placing_train: false,
            design_page: DesignPage::Check,
            receipt_page: ReceiptPage::Ledger,
            tint: Tint::Explored,
            picked: None,
            preview: None,
            highlight: None,
            compared_with: ComparedWith::AsOpened,
            playtest: None,
            playtests: 0,
            replayed_round: 0,
            retries: 0,
            hides_photo: false,
            hides_names: false,
            review: Vec::new(),
            reviewed: 0,
            look_at: LookAt::default(),
        }
    }

    pub fn navigate(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Mode(mode) => self.mode = mode,
            Navigation::GamePage(page) => self.game_page = page,
            Navigation::PlaceTrain(is_placing) => self.is_placing_train = is_placing,
            Navigation::DesignPage(page) => (self.design_page, self.highlight) = (page, None),
            Navigation::ReceiptPage(page) => self.receipt_page = page,
            Navigation::Tint(tint) => self.tint = tint,
            Navigation::Pick(plan) => self.picked = plan,
            Navigation::Preview(preview) => self.preview = preview,
            Navigation::ToggleHighlight(highlight) => {
                self.replayed_round = 0;
                self.highlight = Some(highlight).filter(|new| self.highlight.as_ref() != Some(new));
                if let Some(Highlight::Posts(points)) = &self.highlight
                    && !points.is_empty()
                {
                    self.navigate(Navigation::LookAt(points.clone()));
                }
            }
            Navigation::CompareWith(version) => self.compared_with = version,
            Navigation::StartPlaytest(request) => {
                (self.playtest, self.highlight) = (Some(request), None);
                self.playtests += 1;
            }
            Navigation::ReplayRound(round) => self.replayed_round = round,
            Navigation::Retry => self.retries += 1,
            Navigation::HidePhoto(hides) => self.hides_photo = hides,
            Navigation::HideNames(hides) => self.hides_names = hides,
            Navigation::StartReview(steps) => {
                self.review = steps;
                self.navigate(Navigation::Review(0));
            }
            Navigation::Review(index) => {
                self.reviewed = index;
                self.navigate(Navigation::LookAt(self.review_step().map_or(Vec::new(), ReviewStep::points)));
            }
            Navigation::LookAt(points) => self.look_at = LookAt { serial: self.look_at.serial + 1, points },
        }
    }

    pub fn review_step(&self) -> Option<&ReviewStep> {
        self.review.get(self.reviewed).filter(|_| self.mode == Mode::Design)
    }

    pub fn is_playtest(&self) -> bool {
        self.mode == Mode::Design && self.design_page == DesignPage::Playtest
    }

    /// The number of the playtest's game that is replayed.
    pub fn replayed_game(&self) -> Option<usize> {
        if let Some(Highlight::Game(number)) = self.highlight { Some(number) } else { None }
    }

    pub fn is_my_turn(&self) -> bool {
        self.mode == Mode::Game && self.game_page == GamePage::Turn
    }

    /// Whether the stops and the plan's receipt are on the side panel.
    pub fn has_receipt(&self) -> bool {
        self.mode == Mode::Plan || self.mode == Mode::Game && self.game_page == GamePage::Plan
    }
}
