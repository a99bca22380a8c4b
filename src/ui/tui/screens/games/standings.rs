//! The user's wins, draws and losses against each level. A background job reads every game for it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::ai::Level;
use crate::app::Job;
use crate::store::{Standings, StoreError};
use crate::ui::text;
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

/// Draws the results against the six named levels, and below them against each numbered level that
/// has been played. Returns the area that is left.
pub fn draw(canvas: &mut Canvas, area: Rect, standings: Option<&Standings>) -> Rect {
    const NUMBERED_WIDTH: u16 = 19;
    let (lang, palette) = (canvas.lang, canvas.palette);
    let results = |level| match standings.map(|standings| standings.against(level)) {
        None => Span::styled("...", palette.muted()),
        Some([0, 0, 0]) => Span::styled("0-0-0", palette.muted()),
        Some([won, drawn, lost]) => {
            Span::styled(format!("{won}-{drawn}-{lost}"), Style::new().bold())
        }
    };
    // The strongest level comes first, since a small terminal has no room for them all.
    let numbered = (1..Level::TOP).rev().map(Level::Numbered);
    let played = Vec::from_iter(
        numbered.filter(|&it| standings.is_some_and(|all| all.against(it) != [0; 3])),
    );
    let across = (area.width.saturating_sub(4) / NUMBERED_WIDTH).max(1);
    let rows = (played.len() as u16).div_ceil(across).min(area.height / 4);
    let [panel, rest] = split_top(area, 4 + rows);
    let inside = canvas.panel(panel, lang.get("screen.games.standings"), false);

    let levels = Level::NAMED;
    let names = levels.map(|level| text::game::level(canvas.wording(), level));
    let longest = names.iter().map(|name| width(name)).max().unwrap_or(0);
    let is_narrow = inside.width / (names.len() as u16) <= longest + 1;
    let columns = names.len() as u16 / if is_narrow { 2 } else { 1 };
    let place = |index: u16, columns: u16| {
        let width = inside.width / columns;
        Rect { x: inside.x + index % columns * width, width, ..inside }
    };
    for ((index, level), name) in (0..).zip(levels).zip(names) {
        let (place, results) = (place(index, columns), results(level));
        if is_narrow {
            let name =
                pad(&name, longest.min(place.width.saturating_sub(width(&results.content) + 2)));
            canvas.line(place, index / columns, vec![name.into(), " ".into(), results]);
        } else {
            canvas.centred(place, 0, name);
            canvas.centred(place, 1, results);
        }
    }
    for (index, level) in (0..).zip(played) {
        let name = pad(&text::game::level(canvas.wording(), level), 9);
        canvas.line(place(index, across), 2 + index / across, vec![name.into(), results(level)]);
    }
    rest
}
