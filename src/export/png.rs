//! A frame as a true-colour PNG.

use std::io::{self, Write};

use super::Backdrop;
use super::raster::{Canvas, Rasteriser, pixels};
use super::screen::Screen;

pub fn write(out: impl Write, screen: &Screen, backdrop: Backdrop) -> io::Result<()> {
    let (width, height) = pixels(screen.columns, screen.rows);
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    // Glyphs repeat exactly, and deflate finds the repeats best in unfiltered rows.
    encoder.set_filter(png::Filter::NoFilter);
    let mut image = encoder.write_header()?;

    let mut rasteriser = Rasteriser::new()?;
    let mut canvas = Canvas::new(screen.columns, screen.rows, [0; 3]);
    for tile in &screen.tiles {
        let colours = backdrop.paint(tile);
        let mask = rasteriser.mask(tile, screen.has_cursor_on(tile));
        canvas.stamp(tile.column, tile.row, mask, |coverage| colours.blend(coverage).0);
    }
    image.write_image_data(canvas.pixels.as_flattened())?;
    Ok(image.finish()?)
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;

    #[test]
    fn a_full_block_fills_its_cell_and_no_more() {
        let mut file = Vec::new();
        write(&mut file, &Screen::of(&Buffer::with_lines([" █"])), Backdrop::Light).unwrap();

        let mut reader = png::Decoder::new(io::Cursor::new(file)).read_info().unwrap();
        let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut decoded).unwrap();
        let plain = Backdrop::Light.plain();
        let line = [plain.paper.0.repeat(9), plain.ink.0.repeat(9)].concat();
        assert_eq!(decoded, line.repeat(18));
    }
}
