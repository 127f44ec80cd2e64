//! Any processor. The compiler vectorises what it can with the instructions that all of its kind have.

use super::{BitTable, Bytes, InstructionSet, NO_PLACE, Words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Portable(());

impl InstructionSet for Portable {
    const LOOKUP_COST: usize = 11;

    fn detect() -> Option<Self> {
        Some(Self(()))
    }

    #[inline(always)]
    fn or_equal(self, hits: &mut Words, values: &Words, with: u16, wanted: &Words) {
        for lane in 0..16 {
            hits[lane] |= u16::from(values[lane] ^ with == wanted[lane]).wrapping_neg();
        }
    }

    #[inline(always)]
    fn set_bit(self, bits: &mut Bytes, places: &Bytes, table: &BitTable) {
        for lane in 0..32 {
            // By masks, as few processors can shift each byte by its own amount.
            let place = places[lane] ^ table.with;
            let has = |bit: u8| u8::from(place & bit != 0).wrapping_neg();
            let bit = (0x55 ^ has(1)) & (0x33 ^ has(2)) & (0x0F ^ has(4));
            bits[lane] |= bit & !has(8 | NO_PLACE);
        }
    }

    #[inline(always)]
    fn or_xor(self, bits: &mut Bytes, first: &Bytes, second: &Bytes) {
        for lane in 0..32 {
            bits[lane] |= first[lane] ^ second[lane];
        }
    }

    #[inline(always)]
    fn is_full(self, vectors: &[Bytes]) -> bool {
        let mut all = [u8::MAX; 32];
        for vector in vectors {
            for lane in 0..32 {
                all[lane] &= vector[lane];
            }
        }
        all == [u8::MAX; 32]
    }
}
