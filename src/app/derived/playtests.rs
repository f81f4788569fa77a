//! The playtest, which goes on whatever page is open, and the game of it that is replayed.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::Context;

use super::measured::MeasuredTable;
use crate::app::by_address::ByAddress;
use crate::app::job::{Activity, Job, Status, Worker};
use crate::app::model::{Earlier, Model, PlaytestRequest};
use crate::board::Board;
use crate::drawing::Overlay;
use crate::playtest::{self, Imbalance, Playtest, Round, Trial};
use crate::report::{self, Highlight, Report};
use crate::words;

/// How often the figures are brought up to date while the games go on.
const REFRESH: Duration = Duration::from_millis(600);

/// The games so far, prepared for the window.
pub struct Tested {
    pub trial: Trial,
    /// With any what-if prices.
    pub board: Arc<Board>,
    pub games: usize,
    pub headline: Vec<String>,
    /// Each length of a game, and how many had it.
    pub lengths: Vec<(u32, usize)>,
    pub lengths_before: Vec<(u32, usize)>,
    pub findings: Vec<Found>,
    pub report: Arc<Report>,
    pub tables: Vec<MeasuredTable>,
}

pub struct Found {
    pub sentence: String,
    pub key: String,
    pub highlight: Highlight,
}

pub struct ReplayedRound {
    pub round: Round,
    pub overlay: Overlay,
}

type Outcome = Result<Tested, String>;

#[derive(Default)]
pub struct Playtests {
    playtest: Job<(PlaytestRequest, u32), Outcome>,
    replay: Job<(Trial, ByAddress<Board>, usize), Vec<ReplayedRound>>,
}

impl Playtests {
    pub(super) fn update(&mut self, ctx: &Context, model: &Model) {
        let request = model.showing.playtest.clone().map(|request| (request, model.showing.playtests));
        self.playtest.ask(ctx, request, |(request, _), worker| run(&request, worker).map_err(words::sentence));

        let replayed = self.tested().zip(model.showing.replayed_game());
        let replayed = replayed.map(|(tested, number)| (tested.trial, ByAddress(tested.board.clone()), number));
        self.replay.ask(ctx, replayed, |(trial, board, number), worker| {
            let rounds = trial.replay(&board.0, number, &worker.control).unwrap_or_default();
            rounds.into_iter().map(|round| ReplayedRound { overlay: Overlay::of_game(&round.game), round }).collect()
        });
    }

    pub fn tested(&self) -> Option<&Tested> {
        self.playtest.current()?.as_ref().ok().filter(|tested| tested.games > 0)
    }

    /// Why the games could not be played.
    pub fn refusal(&self) -> Option<&String> {
        self.playtest.current()?.as_ref().err()
    }

    /// While the games go on.
    pub fn activity(&self) -> Option<&Activity> {
        self.playtest.status().activity
    }

    /// Empty until the game has been played again.
    pub fn replay(&self) -> &[ReplayedRound] {
        self.replay.current().map_or(&[], Vec::as_slice)
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([self.playtest.status(), self.replay.status()])
    }
}

fn run(request: &PlaytestRequest, worker: &Worker<Outcome>) -> Result<Tested, Box<dyn Error>> {
    let board = Arc::new(Board::new(request.board.draft_with(&request.what_if)?)?);
    let before = request.earlier.as_ref().map(Earlier::board).transpose()?;
    if before.as_ref().is_some_and(|before| before.draft() == board.draft()) {
        return Err("the two versions are the same; change the board or a price first".into());
    }
    let last_shown = Mutex::new(Instant::now());
    let watch = |so_far: &Playtest| {
        let mut last_shown = last_shown.lock().unwrap_or_else(PoisonError::into_inner);
        if last_shown.elapsed() > REFRESH {
            worker.show(Ok(Tested::new(so_far)));
            *last_shown = Instant::now();
        }
    };
    Ok(Tested::new(&playtest::playtest(&board, before.as_ref(), request.trial, &worker.control, watch)?))
}

impl Tested {
    fn new(playtest: &Playtest) -> Self {
        let (Playtest { trial, results, before }, report) = (playtest, Report::of_playtest(playtest));
        let shifts = before.as_ref().map(|before| results.shifts_since(before));
        let found = |imbalance: Imbalance| Found {
            sentence: report::playtest::finding(&imbalance, results),
            key: imbalance.key(&results.board),
            highlight: report::playtest::highlight(imbalance.part(), &results.board),
        };
        Self {
            findings: results.imbalances().into_iter().map(found).collect(),
            trial: *trial,
            board: results.board.clone(),
            games: results.games.len(),
            headline: report::playtest::headline(results, shifts.as_deref()),
            lengths: results.lengths(),
            lengths_before: before.iter().flat_map(|before| before.lengths()).collect(),
            tables: report.tables.iter().map(MeasuredTable::new).collect(),
            report: report.into(),
        }
    }
}
