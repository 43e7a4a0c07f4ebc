//! How much ink each pixel of one tile gets, whatever its colours.

use super::shapes::{Area, CELL_HEIGHT, CELL_WIDTH, CENTRE, CORNER_RADIUS, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    width: i32,
    coverage: Vec<u8>,
}

impl Mask {
    pub fn new(columns: u16) -> Self {
        let width = i32::from(columns.max(1)) * CELL_WIDTH;
        Self { width, coverage: vec![0; (width * CELL_HEIGHT) as usize] }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.coverage.chunks(self.width as usize)
    }

    /// Ink outside the tile is dropped, so that a tile can be redrawn without its neighbours.
    pub fn plot(&mut self, x: i32, y: i32, coverage: u8) {
        if (0..self.width).contains(&x) && (0..CELL_HEIGHT).contains(&y) {
            let pixel = &mut self.coverage[(y * self.width + x) as usize];
            *pixel = coverage.max(*pixel);
        }
    }

    fn fill(&mut self, area: &Area) {
        for y in area.y.clone() {
            area.x.clone().for_each(|x| self.plot(x, y, u8::MAX));
        }
    }

    pub fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Solid(ref areas) => areas.iter().for_each(|area| self.fill(area)),
            Shape::Shade(_) => {}
            Shape::Rounded(right, down) => self.draw_corner(right, down),
        }
    }

    /// Inks each pixel by its distance from the outline of a rounded rectangle.
    fn draw_corner(&mut self, right: i32, down: i32) {
        for (x, y) in (0..CELL_HEIGHT).flat_map(|y| (0..CELL_WIDTH).map(move |x| (x, y))) {
            let beyond_x = (CORNER_RADIUS - (x - CENTRE.0) * right).max(0);
            let beyond_y = (CORNER_RADIUS - (y - CENTRE.1) * down).max(0);
            let radius = ((beyond_x * beyond_x + beyond_y * beyond_y) as f32).sqrt();
            self.plot(x, y, (255.0 * (1.0 - (radius - CORNER_RADIUS as f32).abs())) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels along the top, right, bottom and left edges.
    fn edges(character: char) -> [Vec<u8>; 4] {
        let mut mask = Mask::new(1);
        mask.draw(&Shape::of(&character.to_string()).unwrap());
        let row = |y| mask.rows().nth(y as usize).unwrap().to_vec();
        let column = |x| mask.rows().map(|row| row[x as usize]).collect();
        [row(0), column(CELL_WIDTH - 1), row(CELL_HEIGHT - 1), column(0)]
    }

    #[test]
    fn neighbouring_lines_meet_pixel_for_pixel() {
        for drawing in [
            ["┌─┬┐", "│ ││", "├─┼┤", "└─┴┘"],
            ["╭─┬╮", "│ ││", "├─┼┤", "╰─┴╯"],
            ["┏━┳┓", "┃ ┃┃", "┣━╋┫", "┗━┻┛"],
            ["╔═╦╗", "║ ║║", "╠═╬╣", "╚═╩╝"],
            ["╒═╤╕", "│ ││", "╞═╪╡", "╘═╧╛"],
            ["┎─┰┒", "┃ ┃┃", "┠─╂┨", "┖─┸┚"],
        ] {
            let at = |x: usize, y: usize| drawing.get(y)?.chars().nth(x).filter(|&c| c != ' ');
            for (x, y) in (0..4).flat_map(|y| (0..4).map(move |x| (x, y))) {
                let Some(here) = at(x, y) else { continue };
                let [_, right, bottom, _] = edges(here);
                assert!(edges(here).concat().contains(&u8::MAX), "{here}");
                assert!(at(x + 1, y).is_none_or(|next| edges(next)[3] == right), "{here}");
                assert!(at(x, y + 1).is_none_or(|below| edges(below)[0] == bottom), "{here}");
            }
        }
    }
}
