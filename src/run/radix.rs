//! Sorting words by some of their bits.

pub(crate) const DIGIT_BITS: u32 = 10;

/// Sorts `keys` by so many `digits` from the bit `lowest` up. Ties keep the order that they have.
/// `moved` is room to work in.
pub(crate) fn sort(keys: &mut Vec<u64>, moved: &mut Vec<u64>, lowest: u32, digits: u32) {
    moved.resize(keys.len(), 0);
    for digit in 0..digits {
        distribute(keys, moved, lowest + digit * DIGIT_BITS);
        std::mem::swap(keys, moved);
    }
}

/// Copies `keys` in the order of the digit at `shift`, and otherwise in the order that they have.
fn distribute(keys: &[u64], moved: &mut [u64], shift: u32) {
    const VALUES: usize = 1 << DIGIT_BITS;
    let mut places = [0u32; VALUES];
    for key in keys {
        places[(key >> shift) as usize % VALUES] += 1;
    }
    let mut total = 0;
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    let mut take_place = |key: u64| {
        let place = &mut places[(key >> shift) as usize % VALUES];
        *place += 1;
        *place as usize - 1
    };
    // A load waits for the address of any store before it. So it is faster to find the places of
    // a few keys and then store them, than to take each key in turn.
    let (groups, rest) = keys.as_chunks::<4>();
    for &group in groups {
        for (place, key) in group.map(&mut take_place).into_iter().zip(group) {
            moved[place] = key;
        }
    }
    for &key in rest {
        moved[take_place(key)] = key;
    }
}
