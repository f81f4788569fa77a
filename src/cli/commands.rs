//! What each command does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::args::{self, Command};
use super::inputs::{self, Inputs};
use super::outcome::{Failure, Outcome};
use super::output::{ReportSink, Sink};
use super::{deck, playtest, terminal};
use crate::advice::{AdviceError, Effort};
use crate::audit::{self, Severity};
use crate::board::{BUNDLED, Board, Draft, PriceChanges, Source};
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::export::{Format, Rendered};
use crate::import::Edition;
use crate::money::Money;
use crate::plan::{self, PlanError, Position, Question, Setting, Stop};
use crate::report::{self, Report};
use crate::trace::{self, Clicks, Picture};
use crate::{advice, import, json, names};

pub(super) fn run(command: Command, control: &Control) -> Result<Outcome, Failure> {
    match command {
        Command::Plan(arguments) => plan(&arguments, &arguments.time.start(control)),
        Command::Advise { effort, time, question } => advise(&question, effort, &time.start(control)),
        Command::Boards(output) => boards(&output, control),
        Command::Check { boards, prices, output } => check(&boards, &prices.changes(), &output, control),
        Command::Matrix(question) => ask(&question, control, |position, control| {
            let matrix = audit::Matrix::new(position, control)?;
            let detours = matrix.detours(position, control)?;
            Ok(Report::of_matrix(position, matrix, &detours))
        }),
        Command::Compare { versions, question } => compare(&versions, question, control),
        Command::Audit(question) => ask(&question, control, |position, control| {
            Ok(Report::of_audit(position, &audit::audit(position, control)?))
        }),
        Command::Playtest(arguments) => playtest::run(&arguments, control),
        Command::Deck(arguments) => deck::run(&arguments, control),
        Command::Draw(question) => draw(&question, control),
        Command::Import { folder, edition, made } => import(&folder, edition, &made),
        Command::Trace { picture, clicks, made } => trace(&picture, clicks, &made, control),
        Command::Schema(destination) => {
            Sink::new(&destination, &[])?.write_text(format!("{:#}\n", schemars::schema_for!(Draft).as_value()))
        }
    }
}

/// A command that reports on one position.
fn ask(
    question: &args::Question,
    control: &Control,
    answer: impl Fn(&Position, &Control) -> Result<Report, Failure>,
) -> Result<Outcome, Failure> {
    let inputs = Inputs::read(question)?;
    let sink = ReportSink::new(&question.output, &inputs.files)?;
    sink.deliver(answer(&inputs.position()?, control)?, inputs.board.draft(), control)
}

fn plan(arguments: &args::Plan, control: &Control) -> Result<Outcome, Failure> {
    let inputs = Inputs::read(&arguments.question)?;
    let sink = ReportSink::new(&arguments.question.output, &inputs.files)?;
    let (position, board) = (inputs.position()?, &inputs.board);
    let question = Question {
        one_way: arguments.one_way,
        detached: arguments.detached,
        budget: arguments.budget.map(Money),
        reach_first: arguments.first.as_ref().map(|stop| Stop::parse(stop, board)).transpose()?,
        ..Question::between(&arguments.stops, board)?
    };
    if let Some(first) = question.reach_first.as_ref().filter(|first| !question.stops.contains(first)) {
        return Err(format!("--first names {first}, which is not one of the stops").into());
    }
    control.report("Searching");
    let plan = match plan::plan(&position, &question, control) {
        Ok(plan) => Ok(Arc::new(plan)),
        Err(PlanError::NoPlan(none)) => Err(none),
        Err(PlanError::Stop(cause)) => return Err(cause.into()),
    };
    let rentals = advice::rentals(&position, &question, control);
    let plan = match plan {
        Ok(plan) => plan,
        Err(none) => {
            let rentals = rentals.unwrap_or_default();
            if sink.format == Format::Json {
                Sink::STANDARD_OUTPUT.write_text(json::to_text(&report::no_plan_json(&none, &rentals, &position)))?;
            } else {
                terminal::say(format!("no plan ({}): {none}", none.reason()));
                rentals.iter().for_each(|rental| terminal::say(report::advice::rental(rental, &position)));
            }
            return Ok(Outcome::Negative);
        }
    };
    // Ctrl-C ends the search, and the best plan so far is still wanted.
    let finishing = if control.wanted().is_ok() { control.clone() } else { Control::default().within(Duration::ZERO) };
    let mut report = Report::of_plan(&position, &plan, &finishing).with_rentals(&rentals, &position);
    if arguments.alternatives {
        control.report("Looking for alternatives");
        report = report.with_alternatives(&advice::alternatives(&position, &question, &plan, control), &position);
    }
    sink.deliver(report, board.draft(), &Control::default())
}

fn advise(question: &args::Question, effort: Effort, control: &Control) -> Result<Outcome, Failure> {
    let inputs = Inputs::read(question)?;
    let (sink, position) = (ReportSink::new(&question.output, &inputs.files)?, inputs.position()?);
    let player = position.player().ok_or("advise needs a game: --game FILE")?;
    if player.hand.iter().all(Vec::is_empty) && player.train.at.is_none() {
        return Err(format!("{} has no demand cards; enter them in Game mode, or under \"hand\"", player.name).into());
    }
    match advice::advise(&position, effort, control) {
        Ok(advice) => sink.deliver(Report::of_advice(&position, &advice), inputs.board.draft(), &Control::default()),
        Err(AdviceError::Situation(cause)) => Err(cause.into()),
        Err(stopped) => {
            terminal::say(format!("{stopped}; a longer --time-limit may help"));
            Ok(Outcome::Negative)
        }
    }
}

fn draw(question: &args::Question, control: &Control) -> Result<Outcome, Failure> {
    if !ReportSink::new(&question.output, &[])?.format.is_picture() {
        return Err("draw makes SVG, PNG or PDF; name a file such as --output board.png, or give --format svg".into());
    }
    ask(question, control, |position, _| Ok(Report::of_board(position)))
}

fn boards(output: &args::Output, control: &Control) -> Result<Outcome, Failure> {
    let mut boards = Vec::new();
    for (name, _) in BUNDLED {
        boards.push((name, Source::Bundled(name).board()?));
    }
    ReportSink::new(output, &[])?.deliver(Report::of_bundled(&boards), boards[0].1.draft(), control)
}

fn check(
    boards: &[PathBuf],
    prices: &PriceChanges,
    output: &args::Output,
    control: &Control,
) -> Result<Outcome, Failure> {
    let (mut first, mut checked, mut files) = (None, Vec::new(), boards.to_vec());
    for source in boards.iter().map(|name| inputs::source(name)) {
        control.report(format!("Checking {source}"));
        let Ok(mut draft) = source.draft().map_err(terminal::say) else { continue };
        if !prices.is_empty()
            && let Ok(board) = Board::new(draft.clone())
        {
            draft = board.draft_with(prices)?;
        }
        files.extend(inputs::files_of(&source, &draft));
        checked.push((source, audit::check(&draft)));
        first.get_or_insert(draft);
    }
    let Some(first) = first else { return Ok(Outcome::Partial) };
    let report = if boards.len() > 1 {
        Report::of_findings_on_many(&checked)
    } else {
        Report::of_findings(&first, &checked[0].1)
    };
    ReportSink::new(output, &files)?.deliver(report, &first, control)?;
    if checked.len() < boards.len() {
        return Ok(Outcome::Partial);
    }
    let has_error = checked.iter().flat_map(|(_, found)| found).any(|finding| finding.severity == Severity::Error);
    Ok(if has_error { Outcome::Negative } else { Outcome::Done })
}

fn compare(versions: &[PathBuf], mut question: args::Question, control: &Control) -> Result<Outcome, Failure> {
    match versions {
        [] if question.prices.price.is_empty() => {
            return Err("give --price NAME=N, or another version of the board".into());
        }
        [_, _] if question.board.is_some() || question.game.is_some() => {
            return Err("compare takes two boards, not three".into());
        }
        [old, _] => question.board = Some(old.clone()),
        [_] if question.board.is_none() && question.game.is_none() => {
            return Err("name both versions: compare OLD NEW".into());
        }
        _ => {}
    }
    let Inputs { board: old_board, mut setting, mut files } = Inputs::read(&question)?;
    let mut new_board = old_board.clone();
    if let Some(name) = versions.last() {
        let newer = Inputs::of_board(&inputs::source(name))?;
        files.extend(newer.files);
        new_board = newer.board;
    }
    let sink = ReportSink::new(&question.output, &files)?;
    let moved = new_board.draft().moved_since(old_board.draft().shift);
    let old = Position::new(old_board, Setting { prices: PriceChanges::new(), ..setting.clone() })?;
    if let Some((game, _)) = &mut setting.game {
        Arc::make_mut(game).follow(new_board.draft());
    }
    setting.avoid.iter_mut().for_each(|avoid| *avoid = avoid.shifted(moved));
    let new = Position::new(new_board, setting)?;
    sink.deliver(Report::of_comparison(&new, audit::compare(&old, &new, control)?), new.board().draft(), control)
}

fn import(folder: &Path, edition: Option<Edition>, made: &args::Made) -> Result<Outcome, Failure> {
    let mut imported = import::import(folder)?;
    if let Some(edition) = edition {
        imported = imported.of_edition(edition)?;
    }
    let (sink, mut report) = (Sink::new(&made.destination, &imported.sources)?, Report::of_import(&imported));
    if edition.is_none() && imported.has_editions() {
        report.summary.push("Which edition is on your table? This is the older one. If yours has the Channel Tunnel, add --edition 2009.".into());
    }
    made.save(&report, imported.draft, &sink)
}

fn trace(picture: &Path, clicks: Option<PathBuf>, made: &args::Made, control: &Control) -> Result<Outcome, Failure> {
    let clicks = clicks.unwrap_or_else(|| picture.with_extension("clicks.json"));
    let sink = Sink::new(&made.destination, &[picture.into(), clicks.clone()])?;
    let traced = trace::trace(&Picture::open(picture)?, &Clicks::open(&clicks)?, control)?;
    made.save(&Report::of_tracing(&traced), traced.draft, &sink)
}

impl args::TimeLimit {
    /// The clock starts before the files are read.
    fn start(&self, control: &Control) -> Control {
        control.within(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT))
    }
}

impl args::Made {
    /// The report goes wherever the board does not.
    fn save(&self, report: &Report, mut draft: Draft, sink: &Sink) -> Result<Outcome, Failure> {
        draft.name = self.name.as_deref().map_or(draft.name, names::tidy);
        sink.write_text(draft.to_text(sink.file()))?;
        if sink.file().is_some() {
            return Sink::STANDARD_OUTPUT.write(&Rendered::Text(report));
        }
        terminal::say(String::from_utf8_lossy(&Rendered::Text(report).to_bytes()).trim_end());
        Ok(Outcome::Done)
    }
}
