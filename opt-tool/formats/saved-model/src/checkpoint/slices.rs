//! Parts of a tensor. A partitioned variable is saved as several, each under a key of its own.

use relit_protobuf::MessageRef;

/// The start and length along each axis. A length of -1 takes the whole axis.
#[derive(Clone, PartialEq)]
pub struct Slice(pub Vec<(i64, i64)>);

impl Slice {
    /// From the words of `RestoreV2`: the whole shape, and then the part, as in `8 3 0,4:-`.
    pub fn parse(text: &str) -> Option<Slice> {
        let extent = |text: &str| match text.split_once(',') {
            Some((start, length)) => Some((start.parse().ok()?, length.parse().ok()?)),
            None => (text == "-").then_some((0, -1)),
        };
        text.rsplit(' ').next()?.split(':').map(extent).collect::<Option<_>>().map(Slice)
    }

    pub fn read(slice: MessageRef) -> Slice {
        let extent = |it: MessageRef| (it.int("start"), if it.has("length") { it.int("length") } else { -1 });
        Slice(slice.messages("extent").map(extent).collect())
    }

    pub fn whole(shape: &[i64]) -> Slice {
        Slice(shape.iter().map(|&size| (0, size)).collect())
    }

    /// With every length spelled out. `None` unless it lies within `shape`.
    pub fn within(&self, shape: &[i64]) -> Option<Slice> {
        let spelled = |(&(start, length), &size): (&(i64, i64), &i64)| {
            let length = if length == -1 { size } else { length };
            (start >= 0 && length >= 0 && start.checked_add(length)? <= size).then_some((start, length))
        };
        relit_ir::require(self.0.len() == shape.len())?;
        self.0.iter().zip(shape).map(spelled).collect::<Option<_>>().map(Slice)
    }

    pub fn shape(&self) -> Vec<i64> {
        self.0.iter().map(|&(_, length)| length).collect()
    }

    /// What two slices with spelled lengths share. `None` if that is nothing.
    pub fn overlap(&self, other: &Slice) -> Option<Slice> {
        let shared = |(&(a, a_length), &(b, b_length)): (&(i64, i64), &(i64, i64))| {
            let (start, end) = (a.max(b), (a + a_length).min(b + b_length));
            (start < end).then_some((start, end - start))
        };
        self.0.iter().zip(&other.0).map(shared).collect::<Option<_>>().map(Slice)
    }

    /// For each element of `part` in turn, its position among the elements of this slice.
    pub fn positions(&self, part: &Slice) -> impl Iterator<Item = usize> {
        let count: i64 = part.0.iter().map(|&(_, length)| length).product();
        (0..count).map(move |mut rest| {
            let (mut position, mut stride) = (0, 1);
            for (&(own_start, own_length), &(start, length)) in self.0.iter().zip(&part.0).rev() {
                position += (start - own_start + rest % length) * stride;
                (rest, stride) = (rest / length, stride * own_length);
            }
            position as usize
        })
    }

    /// The key of this part of the tensor `name`, in an encoding whose order is that of its numbers.
    pub fn key(&self, name: &[u8]) -> Vec<u8> {
        let mut key = vec![0];
        for &byte in name {
            key.push(byte);
            key.extend(matches!(byte, 0 | 0xff).then_some(!byte));
        }
        key.extend([0, 1]);
        key.extend(if self.0.is_empty() { vec![0] } else { vec![1, self.0.len() as u8] });
        self.0.iter().flat_map(|&(start, length)| [start, length]).for_each(|number| push_signed(number, &mut key));
        key
    }
}

/// In big-endian, with as many first bits flipped as there are bytes.
fn push_signed(number: i64, key: &mut Vec<u8>) {
    let bits = 64 - (number ^ number >> 63).leading_zeros() as usize;
    let length = bits / 7 + 1;
    let flipped = i128::from(number) ^ ((1 << length) - 1) << (7 * length);
    key.extend(&flipped.to_be_bytes()[16 - length..]);
}
