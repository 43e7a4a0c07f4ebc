## Steps of a geohash, and of a search by place.

geo-world-halved = Halve the world: { $place } is { geo-east-or-west }, and { geo-north-or-south }.
geo-quarter-halved = Halve that quarter: { $place } is { geo-east-or-west }, and { geo-north-or-south }.
geo-encoded = After 26 halvings the cell of { $place } is at most 0.6 m wide, and its 52 bits spell { $score }.
geo-stored = { $place } is an ordinary member of a sorted set, and its interleaved bits, { $score }, are its score.
geo-decoded = The score of { $place } splits into longitude and latitude bits, which name a cell with its middle at { $longitude }, { $latitude }.
geo-spelled = { $place } is encoded again, on a map that reaches ±90° and not ±85°. Five of these bits make each letter: { $letters }.
geo-covered = Keeping { $bits } bits gives cells of { $width } by { $height }. The shape may reach { $cells } of the 9 around its centre.
geo-cell-opened =
    { $bearing ->
        [north] The cell to the north
        [northeast] The cell to the northeast
        [east] The cell to the east
        [southeast] The cell to the southeast
        [south] The cell to the south
        [southwest] The cell to the southwest
        [west] The cell to the west
        [northwest] The cell to the northwest
       *[centre] The centre's own cell
    } is one range of the sorted set: scores { $first } to { $last }.
geo-inside = { $place } is { $distance } away: inside the shape, so it is kept.
geo-outside = { $place } is { $distance } away: in the cell but outside the shape.
geo-searched =
    { $places ->
        [one] The search measured { $measured } of 1 place, and found { $found } inside the shape.
       *[other] The search measured { $measured } of { $places } places, and found { $found } inside the shape.
    }

geo-east-or-west =
    { $east ->
        [1] east of { $longitude }, so bit 1
       *[0] west of { $longitude }, so bit 0
    }
geo-north-or-south =
    { $north ->
        [1] north of { $latitude }, so bit 1
       *[0] south of { $latitude }, so bit 0
    }
geo-meters = { $meters } m
geo-kilometers = { $kilometers } km

## Code. The first line of each listing is its name; a line has at most 40 columns.

code-geo-encode =
    geohash(longitude, latitude)
    repeat 26 times:
      halve the cell both ways
      add bits: east? then north?
    score = the 52 bits
    ZADD key score member

code-geo-decode =
    position(member)
    bits = ZSCORE key member
    deal them to longitude and latitude
    return the middle of that cell

code-geo-search =
    search(centre, shape)
    pick a cell size to suit the shape
    for the centre's cell and 8 around:
      read its range of scores
      keep each place inside the shape
    return those kept

code-geo-spell =
    geohash_text(member)
    point = position(member)
    halve again, with latitudes to ±90°
    write every 5 bits as one letter
