//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::{Overrides, ReadError, Remark};

/// How much text the detector is given. More only makes it slow.
const SAMPLE: usize = 1 << 20;
/// How much ASCII the detector is given on each side of other text. It learns nothing from the rest.
const CONTEXT: usize = 8;

/// The text of a file.
pub(crate) struct Decoded {
    /// Every line ends with `\n` alone.
    pub text: String,
    /// The encoding, where only the file's own label or a guess vouches for it.
    pub doubtful: Option<&'static Encoding>,
    may_be_garbled: bool,
    pub remark: Option<Remark>,
}

impl Decoded {
    /// An error in this text, which points to `--encoding` if that may be the cure.
    pub fn blame(&self, error: ReadError) -> ReadError {
        ReadError { doubts_encoding: self.may_be_garbled, ..error }
    }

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
    /// Whether the file has declarations that do not hold for all of it.
    pub is_disputed: bool,
    pub remark: Option<Remark>,
}

impl Charset {
    pub fn decode(&self, bytes: &[u8]) -> Decoded {
        self.decoded(lines_of(&self.encoding.decode_with_bom_removal(bytes).0))
    }

    pub fn decoded(&self, text: String) -> Decoded {
        Decoded {
            doubtful: (!self.is_certain).then_some(self.encoding),
            may_be_garbled: !self.is_certain || self.remark.is_some() || text.contains('\0'),
            remark: self.remark.clone(),
            text,
        }
    }
}

pub(crate) fn decode(bytes: &[u8], given: Overrides) -> Decoded {
    choose(|| [bytes], given).decode(bytes)
}

/// The first of these decides: `given`, a byte-order mark, valid UTF-8, the file's declaration, and
/// the detector. `parts` gives the whole file each time.
pub(super) fn choose<Parts: IntoIterator<Item: AsRef<[u8]>>>(
    parts: impl Fn() -> Parts,
    given: Overrides,
) -> Charset {
    let named = |encoding: &'static Encoding, is_certain| {
        let remark = (!is_valid(parts(), encoding)).then(|| Remark::Undecodable(encoding.name()));
        Charset { encoding, is_certain, is_disputed: false, remark }
    };
    let marked = || Some(Encoding::for_bom(parts().into_iter().next()?.as_ref())?.0);
    if let Some(encoding) = given.encoding.or_else(marked) {
        return named(encoding, true);
    }
    if is_valid(parts(), UTF_8) {
        return Charset { encoding: UTF_8, is_certain: true, is_disputed: false, remark: None };
    }
    match declared(parts())[..] {
        // Real files say `CA[UTF-8]` above other bytes, and the games of a collection may disagree.
        [encoding] if encoding != UTF_8 => named(encoding, false),
        ref labels => {
            let encoding = guessed(parts(), given.country);
            let remark = Some(Remark::Guessed(encoding.name()));
            Charset { encoding, is_certain: false, is_disputed: !labels.is_empty(), remark }
        }
    }
}

pub(super) fn is_valid(
    parts: impl IntoIterator<Item: AsRef<[u8]>>,
    encoding: &'static Encoding,
) -> bool {
    let (mut decoder, mut scratch) = (encoding.new_decoder_without_bom_handling(), [0; 4096]);
    let mut feed = |mut bytes: &[u8], is_last| loop {
        match decoder.decode_to_utf8_without_replacement(bytes, &mut scratch, is_last) {
            (DecoderResult::OutputFull, read, _) => bytes = &bytes[read..],
            (result, ..) => return result == DecoderResult::InputEmpty,
        }
    };
    parts.into_iter().all(|part| feed(part.as_ref(), false)) && feed(&[], true)
}

/// The text with `\n` alone at the end of each line.
pub(super) fn lines_of(text: &str) -> String {
    // DOS editors end a file with Ctrl-Z, and joined files keep their byte-order marks.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace('\u{feff}', "");
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The encodings that XML's declaration and SGF's `CA` properties name, each once.
pub(super) fn declared(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<&'static Encoding> {
    let mut found = Vec::new();
    for part in parts {
        let bytes = part.as_ref();
        let declaration =
            bytes.split(|&it| it == b'>').next().filter(|it| after(it, b"<?xml").next().is_some());
        for rest in after(declaration.unwrap_or_default(), b"encoding").chain(after(bytes, b"CA["))
        {
            let mut words = rest.split(|byte| b"= \"']".contains(byte)).take(5);
            let label = words.find(|word| !word.is_empty()).and_then(Encoding::for_label);
            found.extend(label.filter(|it| it.is_ascii_compatible() && !found.contains(it)));
        }
    }
    found
}

/// The few bytes that follow each occurrence of `key`, in either case.
fn after<'a>(bytes: &'a [u8], key: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let starts = bytes.windows(key.len()).enumerate().filter(|it| it.1.eq_ignore_ascii_case(key));
    starts.map(|(start, _)| &bytes[start + key.len()..bytes.len().min(start + 64)])
}

fn guessed(
    parts: impl IntoIterator<Item: AsRef<[u8]>>,
    country: Option<&str>,
) -> &'static Encoding {
    let (mut parts, mut sample) = (parts.into_iter(), Vec::new());
    while sample.len() < SAMPLE
        && let Some(part) = parts.next()
    {
        for run in part.as_ref().chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            if run[0].is_ascii() && run.len() > 2 * CONTEXT {
                sample.extend_from_slice(&run[..CONTEXT]);
                sample.extend_from_slice(&run[run.len() - CONTEXT..]);
            } else {
                sample.extend_from_slice(run);
            }
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The sample, or a file that is cut off, may end inside a character.
    detector.feed(&sample[..sample.len().min(SAMPLE)], false);
    detector.guess(country.map(str::as_bytes), Utf8Detection::Allow)
}
