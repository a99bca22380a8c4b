//! The person's record against each level. It needs every game, so a job counts it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::ai::Level;
use crate::play::Job;
use crate::store::{Standings, Trouble};
use crate::text;
use crate::tui::Context;
use crate::tui::canvas::Canvas;
use crate::tui::columns::{pad, width};

pub fn count(context: &Context) -> Job<(Standings, Vec<Trouble>)> {
    let store = context.store.clone();
    Job::spawn(&context.waker, move |stop, report| {
        let (mut standings, mut troubles) = (Standings::default(), Vec::new());
        for entry in store.history().unwrap_or_default().iter().take_while(|_| !stop.is_requested())
        {
            match store.open(&entry.path) {
                Ok(Some((saved, _))) => standings.add(&saved),
                Err(trouble @ Trouble::SetAside(_)) if troubles.len() < 3 => troubles.push(trouble),
                Ok(None) | Err(_) => {}
            }
        }
        report((standings, troubles));
    })
}

pub fn draw(canvas: &mut Canvas, area: Rect, standings: Option<&Standings>) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let inside = canvas.panel(area, lang.get("screen.games.standings"), false);
    let names = Level::ALL.map(|level| text::game::level(lang, level));
    let longest = names.iter().map(|name| width(name)).max().unwrap_or(0);
    let is_narrow = inside.width / (names.len() as u16) <= longest + 1;
    let columns = names.len() as u16 / if is_narrow { 2 } else { 1 };
    let room = inside.width / columns;
    for ((index, level), name) in (0..).zip(Level::ALL).zip(names) {
        let place = Rect { x: inside.x + index % columns * room, width: room, ..inside };
        let results = match standings.map(|standings| standings.against(level)) {
            None => Span::styled("...", palette.muted()),
            Some([0, 0, 0]) => Span::styled("0-0-0", palette.muted()),
            Some([won, drawn, lost]) => {
                Span::styled(format!("{won}-{drawn}-{lost}"), Style::new().bold())
            }
        };
        if is_narrow {
            let name = pad(name, longest.min(room.saturating_sub(width(&results.content) + 2)));
            canvas.line(place, index / columns, vec![name.into(), " ".into(), results]);
        } else {
            canvas.centred(place, 0, name);
            canvas.centred(place, 1, results);
        }
    }
}
