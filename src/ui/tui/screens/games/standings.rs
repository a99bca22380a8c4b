//! The user's wins, draws and losses against each level. A background job reads every game for it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::Job;
use crate::store::{Standings, StoreError};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, split_top};
use crate::ui::tui::columns::{pad, width};

pub fn count(context: &Context) -> Job<(Standings, Vec<StoreError>)> {
    let store = context.store.clone();
    Job::spawn(&context.waker, move |stop, report| {
        let (mut standings, mut errors) = (Standings::default(), Vec::new());
        for entry in store.history().unwrap_or_default().iter().take_while(|_| !stop.is_requested())
        {
            match store.open(&entry.path) {
                Ok(Some((saved, _))) => standings.add(&saved),
                Err(error @ StoreError::SetAside(_)) if errors.len() < 3 => errors.push(error),
                Ok(None) | Err(_) => {}
            }
        }
        report((standings, errors));
    })
}

/// Draws the results against each level that has been played. Returns the area that is left.
pub fn draw(canvas: &mut Canvas, area: Rect, standings: Option<&Standings>) -> Rect {
    let (lang, wording, palette) = (canvas.lang, canvas.wording(), canvas.palette);
    // The strongest level comes first, since a small terminal has no room for them all.
    let levels = Vec::from_iter(standings.into_iter().flat_map(|standings| {
        standings.levels().into_iter().map(move |level| {
            let [won, drawn, lost] = standings.against(level);
            (text::game::level(wording, level), format!("{won}-{drawn}-{lost}"))
        })
    }));
    let name_gap = if area.width < 60 { 1 } else { 2 };
    let name_width = levels.iter().map(|(name, _)| width(name)).max().unwrap_or(0) + name_gap;
    let (results_width, gap) = (levels.iter().map(|it| width(&it.1)).max(), name_gap + 1);
    let pitch = name_width + results_width.unwrap_or(0) + gap;
    let across = ((area.width.saturating_sub(4) + gap) / pitch).max(1);
    let rows = (levels.len() as u16).div_ceil(across).min(area.height / 3).max(1);
    let [panel, rest] = split_top(area, 2 + rows);
    let inside = canvas.panel(panel, lang.get("screen.games.standings"), false);
    if levels.is_empty() {
        let key = if standings.is_some() { "games.no_record" } else { "screen.games.reading" };
        canvas.line(inside, 0, Span::styled(lang.get(key), palette.muted()));
    }
    let hidden = levels.len().saturating_sub((rows * across).into());
    if hidden > 0 {
        let more = say!(lang, "games.more_levels", count = hidden);
        canvas.caption(panel, vec![Span::styled(more, palette.muted())]);
    }
    for (index, (name, results)) in (0..).zip(levels) {
        let left = index % across * pitch;
        let place = Rect { x: inside.x + left, width: inside.width - left, ..inside };
        let spans = vec![pad(&name, name_width).into(), Span::styled(results, Style::new().bold())];
        canvas.line(place, index / across, spans);
    }
    rest
}
