//! A frame as a true-colour PNG.

use std::io::{self, Write};

use super::raster::Painting;

pub fn write(out: impl Write, painting: &Painting) -> io::Result<()> {
    let mut encoder =
        png::Encoder::new(out, painting.grid.width.into(), painting.grid.height.into());
    encoder.set_color(png::ColorType::Rgb);
    // Glyphs repeat exactly, and deflate finds the repeats best in unfiltered rows.
    encoder.set_filter(png::Filter::NoFilter);
    let mut image = encoder.write_header()?;
    image.write_image_data(painting.bytes())?;
    Ok(image.finish()?)
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::export::screen::Screen;
    use crate::export::{Backdrop, Grid};

    #[test]
    fn a_full_block_fills_its_cell_and_no_more() {
        let mut file = Vec::new();
        let mut painting = Painting::new(Grid::natural(2, 1), Backdrop::Light, None).unwrap();
        painting.show(&Screen::of(&Buffer::with_lines([" █"])));
        write(&mut file, &painting).unwrap();

        let mut reader = png::Decoder::new(io::Cursor::new(file)).read_info().unwrap();
        let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut decoded).unwrap();
        let plain = Backdrop::Light.plain();
        let line = [plain.paper.0.repeat(9), plain.ink.0.repeat(9)].concat();
        assert_eq!(decoded, line.repeat(18));
    }
}
