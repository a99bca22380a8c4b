//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Overrides, Remark};

/// How much the detector sees, from the first byte beyond ASCII. More only makes it slow.
const SAMPLE: usize = 64 << 10;
const NO_BREAK_SPACE: u8 = 0xa0;

/// The text of a file.
pub(crate) struct Decoded {
    /// Every line ends with `\n` alone.
    pub text: String,
    /// The encoding, where only the file's own label or a guess vouches for it.
    pub doubtful: Option<&'static Encoding>,
    pub remark: Option<Remark>,
}

impl Decoded {
    pub(super) fn whole(&self) -> Text<'_> {
        Text { text: &self.text, doubtful: self.doubtful }
    }
}

/// A part of what was decoded.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    pub doubtful: Option<&'static Encoding>,
}

/// The encoding that bytes are taken to have.
pub(super) struct Charset {
    pub encoding: &'static Encoding,
    is_certain: bool,
    pub remark: Option<Remark>,
}

pub(crate) fn decode(bytes: &[u8], given: Overrides) -> Decoded {
    let Charset { encoding, is_certain, remark } = choose(bytes, given);
    let text = lines_of(&encoding.decode_with_bom_removal(bytes).0);
    Decoded { text, doubtful: (!is_certain).then_some(encoding), remark }
}

pub(super) fn choose(bytes: &[u8], given: Overrides) -> Charset {
    let certain = given.encoding.or_else(|| Encoding::for_bom(bytes).map(|(marked, _)| marked));
    let wide = certain.is_none().then(|| unmarked_utf16(bytes)).flatten();
    let certain = certain.or(wide).or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let named = certain.or_else(|| declared(bytes));
    let encoding = named.unwrap_or_else(|| guessed(bytes, given.country));
    Charset {
        encoding,
        is_certain: certain.is_some(),
        remark: (named.is_none() || wide.is_some()).then(|| Remark::Guessed(encoding.name())),
    }
}

/// The text with `\n` alone at the end of each line.
pub(super) fn lines_of(text: &str) -> String {
    // DOS editors end a file with Ctrl-Z, and joined files keep their byte-order marks.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace('\u{feff}', "");
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The detector knows no UTF-16. Records are mostly ASCII, so every other byte of it is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.as_chunks::<2>().0.iter().take(128);
    let is_zero = |at: usize| {
        2 * units().filter(|it| it[at] == 0 && it[1 - at] != 0).count() > units().count()
    };
    is_zero(0).then_some(UTF_16BE).or(is_zero(1).then_some(UTF_16LE))
}

/// The encoding in XML's declaration or an SGF's `CA` property, if the bytes are valid in it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let key: &[u8] = if bytes.starts_with(b"<?xml") { b"encoding=\"" } else { b"CA[" };
    let start = bytes.windows(key.len()).position(|it| it.eq_ignore_ascii_case(key))? + key.len();
    let label = Encoding::for_label(bytes[start..].split(|byte| b"]\"".contains(byte)).next()?)?;
    let text = label.decode_without_bom_handling_and_without_replacement(bytes);
    (label.is_ascii_compatible() && text.is_some()).then_some(label)
}

fn guessed(bytes: &[u8], country: Option<&str>) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // With the letter after it, a no-break space between two moves would pass for Chinese.
    let mut sample = bytes[..end].to_vec();
    sample.dedup_by(|byte, previous| *byte == NO_BREAK_SPACE && previous.is_ascii());
    detector.feed(&sample, end == bytes.len());
    detector.guess(country.map(str::as_bytes), Utf8Detection::Deny)
}
