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
