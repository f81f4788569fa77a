//! The one place where actions are carried out.

use std::path::PathBuf;
use std::sync::Arc;

use super::choosing::PathQuestion;
use super::exporting::ExportJob;
use super::saving::SaveJob;
use super::watcher::Watcher;
use super::{opening, saving};
use crate::app::action::{Action, Answer, Dialog, Leave};
use crate::app::derived::{line_question, plan_line};
use crate::app::job::{Activity, OneOffJobs};
use crate::app::model::{
    Abandoned, BoardEdit, Change, CheapestLine, GameEdit, LeftOff, Message, Model, Navigation, Recovery, Tracing,
    UndoGroup,
};
use crate::board::Board;
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::document::Replace;
use crate::export::Rendered;
use crate::game::Game;
use crate::json::Kind;
use crate::plan::{Position, Setting};
use crate::{balance, deck, edit, trace, words};

pub struct Controller {
    ctx: egui::Context,
    model: Model,
    /// Each with its serial number. The last is showing.
    dialogs: Vec<(u64, Dialog)>,
    dialogs_shown: u64,
    jobs: OneOffJobs<Action>,
    /// A save, which cannot be cancelled, and the actions that wait for it.
    saving: OneOffJobs<Action>,
    after_saving: Vec<Action>,
    recovery: Recovery,
    /// Where the next start looks, and what it has been told was open.
    folder: Option<PathBuf>,
    left_off: Option<LeftOff>,
    watcher: Option<Watcher>,
    uses_system_dialogs: bool,
    has_quit: bool,
}

impl Controller {
    pub fn new(ctx: &egui::Context, model: Model, recovery: Option<PathBuf>, uses_system_dialogs: bool) -> Self {
        Self {
            ctx: ctx.clone(),
            model,
            dialogs: Vec::new(),
            dialogs_shown: 0,
            jobs: OneOffJobs::default(),
            saving: OneOffJobs::default(),
            after_saving: Vec::new(),
            recovery: Recovery::new(recovery.clone()),
            folder: recovery,
            left_off: None,
            watcher: None,
            uses_system_dialogs,
            has_quit: false,
        }
    }

    /// Opens a file. With none, it takes up the work that a killed window left, or else what was open last.
    pub fn begin(&mut self, file: Option<PathBuf>) {
        let abandoned = self.folder.as_deref().and_then(Abandoned::find).map(Arc::new);
        let actions = match (file, abandoned) {
            (Some(file), work) => work
                .map(|work| Action::ShowDialog(Dialog::Recover(work)))
                .into_iter()
                .chain([Action::open(file)])
                .collect(),
            (None, Some(work)) => {
                let message = format!("{} It is back as you left it.", work.describe());
                vec![Action::Leave(Leave::Restore(work)), Action::say(message)]
            }
            (None, None) => match self.folder.as_deref().and_then(LeftOff::read) {
                Some(LeftOff { file, mode }) => vec![Navigation::Mode(mode).into(), Action::open(file)],
                None => Vec::new(),
            },
        };
        actions.into_iter().for_each(|action| self.apply(action, None));
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn dialogs(&self) -> &[(u64, Dialog)] {
        &self.dialogs
    }

    pub fn activity(&self) -> Option<&Activity> {
        self.saving.activity().or(self.jobs.activity())
    }

    pub fn recovery(&self) -> &Recovery {
        &self.recovery
    }

    /// Whether all work is saved or given up, so that the window may close.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Acts on what has happened outside the window: jobs that have finished, and a board's file that has changed.
    pub fn take_news(&mut self) {
        self.jobs.forget_cancelled();
        for result in self.saving.finished().into_iter().chain(self.jobs.finished()) {
            self.apply(result.unwrap_or_else(Action::notice), None);
        }
        if self.saving.activity().is_none() {
            std::mem::take(&mut self.after_saving).into_iter().for_each(|action| self.apply(action, None));
        }
        let board_file = self.model.documents.board.path();
        if self.watcher.as_ref().map(Watcher::path) != board_file {
            self.watcher = board_file.map(|path| Watcher::new(&self.ctx, path));
        }
        if self.watcher.as_ref().is_some_and(Watcher::take_touched) {
            self.apply(Action::Reload(Replace::OnlyWhatWasSeen), None);
        }
    }

    pub fn keep_unsaved_work(&mut self) {
        self.recovery.keep(&self.ctx, self.model.state(), &self.model.documents);
        // What is being opened has not yet taken the place of what is showing.
        let now = LeftOff::new(&self.model.documents, self.model.showing.mode).filter(|_| self.activity().is_none());
        if let Some((now, folder)) = now.zip(self.folder.as_ref())
            && self.left_off.as_ref() != Some(&now)
        {
            self.left_off.insert(now).write(folder);
        }
    }

    /// Carries out an action, and whatever it leads on to.
    pub fn apply(&mut self, action: Action, undo_group: Option<UndoGroup>) {
        self.ctx.request_repaint();
        let mut next = Some(action);
        while let Some(action) = next {
            next = self.carry_out(action, undo_group);
        }
    }

    fn carry_out(&mut self, action: Action, undo_group: Option<UndoGroup>) -> Option<Action> {
        if self.saving.activity().is_some() && action.concerns_files() {
            self.after_saving.push(action);
            return None;
        }
        let model = &mut self.model;
        match action {
            Action::Change(change) => model.change(change, undo_group),
            Action::Navigate(navigation) => {
                model.message.take_if(|_| matches!(navigation, Navigation::Mode(_)));
                model.showing.navigate(navigation);
            }
            Action::EditTracing(edit) => model.tracing.as_mut()?.apply(edit),
            Action::ReadDeck(path) => {
                let draft = model.state().draft.clone();
                self.start("Reading the deck".into(), move |_| {
                    deck::read_file(&path, &draft).map_or_else(Action::notice, |cards| BoardEdit::SetDeck(cards).into())
                });
            }
            Action::GenerateDeck(board, recipe) => self.start("Making the deck".into(), move |control| {
                balance::generate(&board, recipe, control)
                    .map_or_else(Action::refuse, |deck| BoardEdit::NewDeck(deck).into())
            }),
            Action::MakeFair(board, chosen, rate) => self.start("Pricing the deck".into(), move |control| {
                let cards = balance::make_fair(&board, &chosen, rate, control);
                cards.map_or_else(Action::refuse, |cards| Change::SetPayoffs(cards).into())
            }),
            Action::Undo => model.undo(),
            Action::Redo => model.history.redo(),
            Action::DrawCheapestLine(board, line) => {
                let game = model.state().game.clone();
                self.start("Finding the line".into(), move |control| {
                    cheapest_line(board, game, line, control).unwrap_or_else(Action::refuse)
                });
            }
            Action::FollowRiver { name, kind, stroke, picture } => {
                let draft = model.state().draft.clone();
                self.start("Following the river".into(), move |_| {
                    let edges = edit::crossed_edges(&draft, &trace::follow_print(&stroke, &draft, &picture));
                    BoardEdit::AddWater { name, kind, edges }.into()
                });
            }
            Action::Say(message) => model.message = message,
            Action::CancelWork(control) => control.cancel(),
            Action::ShowDialog(dialog) => self.show_dialog(dialog),
            Action::CloseDialog(serial) => self.dialogs.retain(|(other, _)| *other != serial),
            Action::Choose(purpose) => {
                let question = PathQuestion::new(purpose, model);
                if !self.uses_system_dialogs {
                    return Some(question.typed());
                }
                let answer = question.ask_system();
                self.start("Waiting for the file dialog".into(), |_| pollster::block_on(answer));
            }
            Action::Open(request) => {
                let (what, mode) = (format!("Opening {}", request.path.display()), model.showing.mode);
                self.start(what, move |_| opening::read(request, mode).unwrap_or_else(Action::notice));
            }
            Action::Reload(replace) => {
                let source = model.documents.board_source()?;
                self.start(format!("Reading {source}"), move |_| opening::read_again(&source, replace));
            }
            Action::Reloaded { document, draft, replace } => {
                return opening::take_reloaded(model, document, draft, replace);
            }
            Action::Save { kind, then } => return Some(saving::save(model, kind, then)),
            Action::SaveAt { kind, path, replace, then } => match SaveJob::new(model, kind, path, replace, then) {
                Ok(job) => self.saving.start(&self.ctx, format!("Saving the {kind}"), |_| job.write()),
                Err(first) => return Some(*first),
            },
            Action::Saved { documents, path, then } => {
                model.documents = *documents;
                // What was read before this write may be out of date.
                for waiting in &mut self.after_saving {
                    if let Action::Reloaded { replace, .. } = *waiting {
                        *waiting = Action::Reload(replace);
                    }
                }
                model.remember(&path);
                model.message = Some(Message::Done(format!("Saved {}.", path.display())));
                return then.map(|then| *then);
            }
            Action::Export(export, path) => {
                let job = ExportJob::new(export, model);
                self.start("Exporting".into(), move |control| job.write(&path, control).unwrap_or_else(Action::notice));
            }
            Action::Copy(report) => {
                let ctx = self.ctx.clone();
                self.start("Copying".into(), move |_| {
                    ctx.copy_text(String::from_utf8_lossy(&Rendered::Text(&report).to_bytes()).into());
                    Action::say("Copied.")
                });
            }
            Action::Leave(leave) => return Some(ask_before(leave, model)),
            Action::LeaveUnsaved(leave) => self.leave(leave),
            Action::StopTracing(then) => {
                model.tracing = None;
                return then.map(|then| *then);
            }
            Action::DiscardRecovered(work) => work.discard(),
        }
        None
    }

    pub fn set_recent(&mut self, recent: Vec<PathBuf>) {
        self.model.recent = recent;
    }

    fn start(&mut self, what: String, work: impl FnOnce(&Control) -> Action + Send + 'static) {
        self.jobs.start(&self.ctx, what, work);
    }

    /// A question that is asked again takes the place of the first.
    fn show_dialog(&mut self, dialog: Dialog) {
        self.dialogs.retain(|(_, other)| match (other, &dialog) {
            (Dialog::Unsaved(..), Dialog::Unsaved(..)) => false,
            (Dialog::Notice { message: old, .. }, Dialog::Notice { message: new, .. }) => old != new,
            _ => true,
        });
        self.dialogs_shown += 1;
        self.dialogs.push((self.dialogs_shown, dialog));
    }

    fn leave(&mut self, leave: Leave) {
        match leave {
            Leave::Install(opened, _) => {
                self.model.install(*opened);
                self.dialogs.retain(|(_, dialog)| matches!(dialog, Dialog::Recover(_)));
            }
            Leave::Restore(work) => {
                self.model.install(work.restore());
                self.dialogs.clear();
                self.keep_unsaved_work();
                work.discard();
            }
            Leave::Trace(picture) => self.model.tracing = Some(Tracing::new(picture)),
            Leave::NewGame => self.model.start_new_game(),
            Leave::Quit => {
                self.keep_unsaved_work();
                self.recovery.close();
                self.has_quit = true;
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }
}

/// The question about work that would be lost, or with none to lose, the go-ahead.
fn ask_before(leave: Leave, model: &Model) -> Action {
    let (ends_tracing, at_stake) = match &leave {
        // A tracing ends well in the board that it made.
        Leave::Install(opened, _) => (opened.review.is_none(), Kind::ALL),
        Leave::Restore(_) | Leave::Quit => (true, Kind::ALL),
        Leave::Trace(_) => (true, &[][..]),
        Leave::NewGame => (false, &[Kind::Game][..]),
    };
    if ends_tracing && model.tracing.as_ref().is_some_and(Tracing::has_clicks) {
        let give_up = Action::StopTracing(Some(Action::Leave(leave).into()));
        let answers = [Answer::closing("Keep tracing"), Answer::doing("Give it up", give_up)];
        return Action::ask("The tracing is not finished, and its clicks would be lost.", answers);
    }
    let lost: Vec<_> =
        at_stake.iter().copied().filter(|&kind| model.documents.would_be_lost(kind, model.state())).collect();
    if lost.is_empty() { Action::LeaveUnsaved(leave) } else { Action::ShowDialog(Dialog::Unsaved(lost, leave)) }
}

fn cheapest_line(board: Arc<Board>, game: Arc<Game>, line: CheapestLine, control: &Control) -> Result<Action, String> {
    let question = line_question(&board, &game, line);
    let position = Position::new(board.clone(), Setting::of_player(game, line.seat)).map_err(words::sentence)?;
    let plan = plan_line(&position, &question, &control.within(DEFAULT_TIME_LIMIT))?;
    let points = plan.assumed_start.into_iter().chain(plan.steps.iter().map(|step| step.to));
    Ok(GameEdit::Draw { board, seat: line.seat, line: points.collect() }.into())
}
