//! An animated GIF, whose frames are pasted together from pieces that are each rendered once.

use super::canvas::Canvas;
use crate::run::in_parallel;
use crate::{Error, Result};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::time::Duration;
use tiny_skia::Pixmap;

/// The entry of the palette that lets the previous frame show through. The rest are colours.
const UNCHANGED: u8 = u8::MAX;

type Colour = [u8; 3];

/// A rendered piece of a frame, as entries of the palette.
pub struct Sprite {
    width: usize,
    pixels: Vec<u8>,
}

/// Compressing takes most of the time, and is shared among the threads.
const FRAMES_AT_ONCE: usize = 8;

/// A GIF under construction. It loops for ever.
pub struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    /// The frame that is being put together.
    next: Sprite,
    /// What the frames so far leave on the screen.
    shown: Vec<u8>,
    /// Frames that wait to be compressed together.
    waiting: Vec<gif::Frame<'static>>,
}

impl Film {
    /// Starts from `backdrop`. The palette has its commonest colours and those of the `samples`.
    pub fn new(backdrop: &Canvas, samples: &[Canvas]) -> Result<Self> {
        let pictures = [backdrop].into_iter().chain(samples).map(|canvas| canvas.render(1));
        let pictures = pictures.collect::<Result<Vec<_>>>()?;
        let mut palette = Palette::of(&pictures);
        let first = &pictures[0];
        let table = palette.colours.as_flattened();
        let encoder =
            gif::Encoder::new(Vec::new(), first.width() as u16, first.height() as u16, table);
        let mut encoder = encoder.map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let next = palette.sprite(first);
        let shown = vec![UNCHANGED; next.pixels.len()];
        Ok(Self { encoder, palette, next, shown, waiting: Vec::new() })
    }

    pub fn sprite(&mut self, canvas: &Canvas) -> Result<Sprite> {
        Ok(self.palette.sprite(&canvas.render(1)?))
    }

    /// Puts a sprite on the next frame, with its top left corner at the point.
    pub fn paste(&mut self, sprite: &Sprite, (x, y): (f64, f64)) {
        let rows = self.next.pixels.chunks_mut(self.next.width).skip(y as usize);
        for (row, piece) in rows.zip(sprite.pixels.chunks(sprite.width)) {
            row[x as usize..][..sprite.width].copy_from_slice(piece);
        }
    }

    /// Ends a frame. Only the rectangle that changed is stored.
    pub fn show(&mut self, time: Duration) -> Result<()> {
        let width = self.next.width;
        let [left, top, right, bottom] = self.changed_edges().unwrap_or_default();
        let mut changes = Vec::new();
        for row in top..=bottom {
            let span = row * width + left..=row * width + right;
            let pairs = self.next.pixels[span.clone()].iter().zip(&self.shown[span]);
            changes.extend(pairs.map(|(&new, &old)| if new == old { UNCHANGED } else { new }));
        }
        self.shown.copy_from_slice(&self.next.pixels);
        let frame = gif::Frame {
            // A GIF counts in hundredths of a second.
            delay: ((time.as_millis() + 5) / 10) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            buffer: changes.into(),
            ..gif::Frame::default()
        };
        self.waiting.push(frame);
        if self.waiting.len() == FRAMES_AT_ONCE {
            self.write_waiting()?;
        }
        Ok(())
    }

    fn write_waiting(&mut self) -> Result<()> {
        let compressed = in_parallel(self.waiting.len(), |index| {
            let mut frame = self.waiting[index].clone();
            frame.make_lzw_pre_encoded();
            frame
        });
        self.waiting.clear();
        let mut frames = compressed.iter();
        frames.try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame)).map_err(failed)
    }

    /// The bytes of the file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.write_waiting()?;
        self.encoder.into_inner().map_err(failed)
    }

    /// The leftmost, top, rightmost and bottom pixels that differ from those shown, if any do.
    fn changed_edges(&self) -> Option<[usize; 4]> {
        let width = self.next.width;
        let rows = self.next.pixels.chunks(width).zip(self.shown.chunks(width)).enumerate();
        let mut edges = None;
        for (y, (new, old)) in rows.filter(|(_, (new, old))| new != old) {
            let first = (0..width).find(|&x| new[x] != old[x])?;
            let last = (0..width).rfind(|&x| new[x] != old[x])?;
            let [left, top, right, _] = edges.unwrap_or([first, y, last, y]);
            edges = Some([left.min(first), top, right.max(last), y]);
        }
        edges
    }
}

struct Palette {
    colours: Vec<Colour>,
    /// The nearest entry to each colour met so far.
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    fn of(pictures: &[Pixmap]) -> Self {
        let mut areas: HashMap<Colour, usize> = HashMap::new();
        for (colour, length) in pictures.iter().flat_map(runs) {
            *areas.entry(colour).or_default() += length;
        }
        let mut colours: Vec<_> = areas.keys().copied().collect();
        colours.sort_by_key(|colour| (Reverse(areas[colour]), *colour));
        colours.resize(usize::from(UNCHANGED) + 1, colours[0]);
        Self { colours, nearest: HashMap::new() }
    }

    fn sprite(&mut self, picture: &Pixmap) -> Sprite {
        let mut pixels = Vec::new();
        for (colour, length) in runs(picture) {
            let entry = self.nearest.entry(colour).or_insert_with(|| {
                let entries = 0..UNCHANGED;
                let nearest =
                    entries.min_by_key(|&entry| distance(colour, self.colours[usize::from(entry)]));
                nearest.unwrap_or_default()
            });
            pixels.extend(std::iter::repeat_n(*entry, length));
        }
        Sprite { width: picture.width() as usize, pixels }
    }
}

/// The stretches of one colour in an opaque picture, with their lengths.
fn runs(picture: &Pixmap) -> impl Iterator<Item = (Colour, usize)> {
    let (pixels, _) = picture.data().as_chunks::<4>();
    pixels.chunk_by(|left, right| left == right).map(|run| {
        let [red, green, blue, _] = run[0];
        ([red, green, blue], run.len())
    })
}

fn distance(from: Colour, to: Colour) -> u32 {
    from.into_iter().zip(to).map(|(from, to)| u32::from(from.abs_diff(to)).pow(2)).sum()
}

fn failed(error: gif::EncodingError) -> Error {
    io::Error::other(error).into()
}
