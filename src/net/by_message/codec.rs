//! Writes a game in as few bits as is simple, and reads it back.
//!
//! Lines are stored and sent between releases, so no number here may change its meaning.

use super::bits::{BitReader, BitWriter, width_of};
use super::error::LineError;
use super::transcript::{GameId, Step, Transcript};
use crate::engine::opening::{Choice, MAX_DECLARED, NamedOpening, OpeningRule, Start};
use crate::engine::{Point, Rule, Rules};
use crate::net::link::MAX_NAME_CHARS;
use crate::net::shared_game::Terms;
use crate::referee::Act;

const VERSION: u32 = 1;
const VERSION_BITS: u32 = 2;
const RULE_BITS: u32 = 4;
const START_BITS: u32 = 6;
/// The code of the first opening rule. The named openings count from 1, and 0 is no opening.
const FIRST_OPENING_RULE: usize = 32;
/// The width, height and k that take only one bit.
const USUAL_SHAPE: [usize; 3] = [15, 15, 5];
const SHAPE_BITS: u32 = 5;
const NAME_LENGTH_BITS: u32 = 6;
/// The first character, and the width in bits, of the range that holds the ASCII letters.
const LETTERS: (u32, u32) = ('@' as u32, 6);
/// The widths in which any other range states its first character and its own width.
const RANGE_BITS: (u32, u32) = (21, 5);

/// The steps with the lowest codes. The declarations of 1 to [`MAX_DECLARED`] fifth moves follow.
const WORDS: [Step; 10] = [
    Step::Act(Act::Pass),
    Step::Act(Act::Resign),
    Step::Act(Act::OfferDraw),
    Step::OfferWithMove,
    Step::Act(Act::Answer(true)),
    Step::Act(Act::Answer(false)),
    Step::Act(Act::Choose(Choice::Swap)),
    Step::Act(Act::Choose(Choice::Stay)),
    Step::Act(Act::Choose(Choice::Add)),
    Step::Act(Act::Choose(Choice::Offer)),
];
/// The code of the point a1. The other points follow it, row by row.
const FIRST_POINT: usize = 24;

/// Returns the game as digits of five bits.
pub fn write(Transcript { id, terms, names, steps }: &Transcript) -> Vec<u8> {
    let mut bits = BitWriter::default();
    bits.put(VERSION, VERSION_BITS);
    bits.put(id.0, GameId::BITS);
    write_terms(&mut bits, *terms);
    names.iter().for_each(|name| write_name(&mut bits, name));
    for code in steps.iter().filter_map(|&step| step_code(step, terms.rules)) {
        bits.put(code as u32, step_width(terms.rules));
    }
    bits.digits()
}

pub fn read(digits: &[u8]) -> Result<Transcript, LineError> {
    let bits = &mut BitReader::new(digits);
    if take(bits, VERSION_BITS)? != VERSION as usize {
        return Err(LineError::Newer);
    }
    let (id, terms) = (GameId(take(bits, GameId::BITS)? as u32), read_terms(bits)?);
    let names = [read_name(bits)?, read_name(bits)?];
    // A step is never narrower than a digit, so the zeros that fill the last digit are not one.
    let codes = std::iter::from_fn(|| bits.take(step_width(terms.rules)));
    let steps = codes.map(|code| step_of(code as usize, terms.rules)).collect::<Option<_>>();
    Ok(Transcript { id, terms, names, steps: steps.ok_or(LineError::Illegal)? })
}

fn take(bits: &mut BitReader, width: u32) -> Result<usize, LineError> {
    bits.take(width).map(|it| it as usize).ok_or(LineError::Illegal)
}

/// Returns each way to start a game, with its code.
fn start_codes() -> impl Iterator<Item = (usize, Option<Start>)> {
    let named = (1..).zip(NamedOpening::all().map(Start::Named));
    let rules = (FIRST_OPENING_RULE..).zip(OpeningRule::ALL.map(Start::Rule));
    named.chain(rules).map(|(code, start)| (code, Some(start))).chain([(0, None)])
}

fn write_terms(bits: &mut BitWriter, Terms { rules, start, .. }: Terms) {
    bits.put(rules.rule() as u32, RULE_BITS);
    bits.put(start_codes().find(|it| it.1 == start).map_or(0, |it| it.0 as u32), START_BITS);
    let shape = [rules.width(), rules.height(), rules.win()];
    bits.put((shape != USUAL_SHAPE).into(), 1);
    if shape != USUAL_SHAPE {
        shape.into_iter().for_each(|number| bits.put(number as u32, SHAPE_BITS));
    }
}

fn read_terms(bits: &mut BitReader) -> Result<Terms, LineError> {
    let (rule, start) = (take(bits, RULE_BITS)?, take(bits, START_BITS)?);
    let rule = *Rule::ALL.get(rule).ok_or(LineError::Newer)?;
    let (_, start) = start_codes().find(|it| it.0 == start).ok_or(LineError::Newer)?;
    let [width, height, win] = match take(bits, 1)? {
        0 => USUAL_SHAPE,
        _ => [take(bits, SHAPE_BITS)?, take(bits, SHAPE_BITS)?, take(bits, SHAPE_BITS)?],
    };
    let rules = Rules::new(width, height, win, rule).ok();
    let rules = rules.filter(|&rules| start.is_none_or(|start| start.suits(rules)));
    Ok(Terms { rules: rules.ok_or(LineError::Illegal)?, start, clock: None })
}

/// Writes each character as its distance from the name's lowest one. The letters of one alphabet
/// lie close together, so a Cyrillic name is nearly as short as an English one.
fn write_name(bits: &mut BitWriter, name: &str) {
    let characters = Vec::from_iter(name.chars().take(MAX_NAME_CHARS).map(u32::from));
    let is_letter = |it: &u32| it.wrapping_sub(LETTERS.0) < 1 << LETTERS.1;
    let bounds = characters.iter().min().zip(characters.iter().max());
    let range = bounds.filter(|_| !characters.iter().all(is_letter));
    let range = range.map(|(&lowest, highest)| (lowest, width_of(highest - lowest)));
    bits.put(characters.len() as u32, NAME_LENGTH_BITS);
    bits.put(range.is_some().into(), 1);
    if let Some((first, width)) = range {
        bits.put(first, RANGE_BITS.0);
        bits.put(width, RANGE_BITS.1);
    }
    let (first, width) = range.unwrap_or(LETTERS);
    characters.iter().for_each(|character| bits.put(character - first, width));
}

fn read_name(bits: &mut BitReader) -> Result<String, LineError> {
    let length = take(bits, NAME_LENGTH_BITS)?;
    let (first, width) = match take(bits, 1)? {
        0 => LETTERS,
        _ => (take(bits, RANGE_BITS.0)? as u32, take(bits, RANGE_BITS.1)? as u32),
    };
    let name: Option<_> = (0..length).map(|_| char::from_u32(first + bits.take(width)?)).collect();
    name.filter(|_| length <= MAX_NAME_CHARS).ok_or(LineError::Illegal)
}

fn step_width(rules: Rules) -> u32 {
    width_of((FIRST_POINT + rules.width() * rules.height() - 1) as u32)
}

/// Returns the step's code, or `None` for an act that a line cannot hold, such as a takeback.
pub fn step_code(step: Step, rules: Rules) -> Option<usize> {
    match step {
        Step::Act(Act::Place(point)) => {
            Some(FIRST_POINT + point.row() * rules.width() + point.column())
        }
        Step::Act(Act::Declare(count)) => Some((WORDS.len() - 1).saturating_add(count)),
        _ => WORDS.iter().position(|&word| word == step),
    }
}

fn step_of(code: usize, rules: Rules) -> Option<Step> {
    let act = match code.checked_sub(FIRST_POINT) {
        Some(index) if index / rules.width() < rules.height() => {
            Act::Place(Point::clamped(index % rules.width(), index / rules.width()))
        }
        None if code < WORDS.len() => return Some(WORDS[code]),
        None if code < WORDS.len() + MAX_DECLARED => Act::Declare(code + 1 - WORDS.len()),
        _ => return None,
    };
    Some(Step::Act(act))
}
