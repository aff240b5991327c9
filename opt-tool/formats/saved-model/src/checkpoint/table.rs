//! The index of a checkpoint: a sorted table in LevelDB's format, whose blocks each have a checksum.

use prost::encoding::decode_varint;
use relit_graphdef::import::Result;
use relit_ir::Map;

const MAGIC: u64 = 0xdb47_7524_8b80_fb57;
/// The places of two blocks, padding and the magic number.
const FOOTER_SIZE: usize = 48;
/// Keys share their starts, so a small table could otherwise stand for any amount of them.
const MAX_KEY_SIZE: usize = 1 << 12;

/// How both the table and the data keep a CRC-32C, so that checksums of checksums stay useful.
pub fn masked(crc: u32) -> u32 {
    crc.rotate_right(15).wrapping_add(0xa282_ead8)
}

pub fn size(rest: &mut &[u8]) -> Option<usize> {
    decode_varint(rest).ok()?.try_into().ok()
}

/// All keys and values.
pub fn read(file: &[u8]) -> Result<Map<Vec<u8>, &[u8]>> {
    let footer = file.last_chunk::<FOOTER_SIZE>().filter(|footer| footer.ends_with(&MAGIC.to_le_bytes()));
    let mut places = &footer.ok_or("it is truncated, or is no index of a checkpoint")?[..];
    // The first place is that of the filters, of which there are none.
    place(&mut places).ok_or(DAMAGED)?;
    let (mut table, mut end) = (Map::new(), 0);
    for (_, mut value) in entries(block(file, place(&mut places).ok_or(DAMAGED)?)?).ok_or(DAMAGED)? {
        let (start, length) = place(&mut value).filter(|&(start, _)| start >= end).ok_or(DAMAGED)?;
        table.extend(entries(block(file, (start, length))?).ok_or(DAMAGED)?);
        end = start + length;
    }
    Ok(table)
}

const DAMAGED: &str = "it is damaged";

/// The start and length of a block.
fn place(rest: &mut &[u8]) -> Option<(usize, usize)> {
    Some((size(rest)?, size(rest)?))
}

/// After each block come a byte for its compression, and the checksum of both.
fn block(file: &[u8], (start, length): (usize, usize)) -> Result<&[u8]> {
    let whole = file.get(start..).and_then(|rest| rest.get(..length.checked_add(5)?)).ok_or(DAMAGED)?;
    let (checked, checksum) = whole.split_at(length + 1);
    if masked(crc32c::crc32c(checked)).to_le_bytes() != checksum {
        return Err(format!("the checksum of the block at byte {start} is wrong"));
    }
    if checked[length] == 0 { Ok(&checked[..length]) } else { Err("it is compressed, as TensorFlow's are not".into()) }
}

/// Each key keeps some first bytes of the one before. The block ends with a list of offsets, and their number.
fn entries(block: &[u8]) -> Option<Vec<(Vec<u8>, &[u8])>> {
    let (rest, count) = block.split_last_chunk()?;
    let mut rest = &rest[..rest.len().checked_sub((u32::from_le_bytes(*count) as usize).checked_mul(4)?)?];
    let (mut entries, mut key) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        let (kept, added, value_size) = (size(&mut rest)?, size(&mut rest)?, size(&mut rest)?);
        key = [key.get(..kept)?, rest.split_off(..added)?].concat();
        relit_ir::require(key.len() <= MAX_KEY_SIZE)?;
        entries.push((key.clone(), rest.split_off(..value_size)?));
    }
    Some(entries)
}
