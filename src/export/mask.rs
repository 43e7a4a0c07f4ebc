//! How much ink each pixel of one tile gets, whatever its colours.

use super::scale::CellSize;
use super::shapes::{Area, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    cell: CellSize,
    width: i32,
    coverage: Vec<u8>,
}

impl Mask {
    pub fn new(columns: u16, cell: CellSize) -> Self {
        let width = i32::from(columns.max(1)) * cell.width;
        Self { cell, width, coverage: vec![0; (width * cell.height) as usize] }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.coverage.chunks(self.width as usize)
    }

    /// Ink outside the tile is dropped, so that a tile can be redrawn without its neighbours.
    pub fn plot(&mut self, x: i32, y: i32, coverage: u8) {
        if (0..self.width).contains(&x) && (0..self.cell.height).contains(&y) {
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
        let cell = self.cell;
        let (radius, fringe) = (cell.corner_radius() as f32, (cell.stroke() - 1) as f32 / 2.0);
        let beyond = |at: i32, centre: i32, sign: i32| {
            (radius - ((at - centre) as f32 - fringe) * sign as f32).max(0.0)
        };
        for (x, y) in (0..cell.height).flat_map(|y| (0..cell.width).map(move |x| (x, y))) {
            let (dx, dy) = (beyond(x, cell.centre().0, right), beyond(y, cell.centre().1, down));
            let distance = ((dx * dx + dy * dy).sqrt() - radius).abs();
            self.plot(x, y, (255.0 * (1.0 + fringe - distance)) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels along the top, right, bottom and left edges.
    fn edges(character: char, cell: CellSize) -> [Vec<u8>; 4] {
        let mut mask = Mask::new(1, cell);
        mask.draw(&Shape::of(&character.to_string(), cell).unwrap());
        let row = |y| mask.rows().nth(y as usize).unwrap().to_vec();
        let column = |x| mask.rows().map(|row| row[x as usize]).collect();
        [row(0), column(cell.width - 1), row(cell.height - 1), column(0)]
    }

    #[test]
    fn neighbouring_lines_meet_pixel_for_pixel_at_any_scale() {
        for (width, height) in [(9, 18), (7, 12), (14, 27), (16, 30), (19, 36), (24, 45), (36, 72)]
        {
            lines_meet(CellSize { width, height });
        }
    }

    fn lines_meet(cell: CellSize) {
        let edges = |character| edges(character, cell);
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
                assert!(edges(here).concat().contains(&u8::MAX), "{here} {cell:?}");
                assert!(at(x + 1, y).is_none_or(|next| edges(next)[3] == right), "{here} {cell:?}");
                assert!(
                    at(x, y + 1).is_none_or(|below| edges(below)[0] == bottom),
                    "{here} {cell:?}"
                );
            }
        }
    }
}
