//! Packs numbers of any width into digits of five bits, the most significant bit first.

/// The number of bits in one digit, and so in one character of a line.
pub const DIGIT_BITS: u32 = 5;

/// Returns the number of bits that hold every number up to `max`.
pub fn width_of(max: u32) -> u32 {
    u32::BITS - max.leading_zeros()
}

#[derive(Default)]
pub struct BitWriter(Vec<bool>);

impl BitWriter {
    /// Appends the lowest `width` bits of `value`.
    pub fn put(&mut self, value: u32, width: u32) {
        self.0.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    /// Returns the digits. The last is filled up with zeros.
    pub fn digits(mut self) -> Vec<u8> {
        self.0.resize(self.0.len().next_multiple_of(DIGIT_BITS as usize), false);
        let digit = |bits: &[bool]| bits.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit));
        self.0.chunks(DIGIT_BITS as usize).map(digit).collect()
    }
}

pub struct BitReader<'a> {
    digits: &'a [u8],
    /// The number of bits already read.
    position: u32,
}

impl BitReader<'_> {
    pub fn new(digits: &[u8]) -> BitReader<'_> {
        BitReader { digits, position: 0 }
    }

    /// Reads a number of `width` bits. Returns `None` if fewer are left.
    pub fn take(&mut self, width: u32) -> Option<u32> {
        (0..width).try_fold(0, |value, _| {
            let digit = self.digits.get((self.position / DIGIT_BITS) as usize)?;
            let bit = digit >> (DIGIT_BITS - 1 - self.position % DIGIT_BITS) & 1;
            self.position += 1;
            Some(value << 1 | u32::from(bit))
        })
    }
}
