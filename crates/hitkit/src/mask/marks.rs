//! The pixels that a search has been to.

/// A set of pixels, in which only the 64×64 blocks in use take memory. They are listed by row, then by column.
#[derive(Default)]
pub(super) struct Marks(Vec<Vec<Option<Box<[u64; 64]>>>>);

impl Marks {
    pub fn contains(&self, x: u32, y: u32) -> bool {
        let block = self.0.get(y as usize / 64).and_then(|row| row.get(x as usize / 64)?.as_ref());
        block.is_some_and(|words| words[y as usize % 64] >> (x % 64) & 1 == 1)
    }

    /// Whether it is new.
    pub fn insert(&mut self, x: u32, y: u32) -> bool {
        let block = grown_to(grown_to(&mut self.0, y / 64), x / 64).get_or_insert_with(|| Box::new([0; 64]));
        let (word, bit) = (&mut block[y as usize % 64], 1 << (x % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: u32) -> &mut T {
    while list.len() <= index as usize {
        list.push(T::default());
    }
    &mut list[index as usize]
}
