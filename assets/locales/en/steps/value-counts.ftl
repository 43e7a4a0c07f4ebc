## A number with its noun, for the sentences about values. Each reads the argument of that name.

value-bytes =
    { $bytes ->
        [one] { $bytes } byte
       *[other] { $bytes } bytes
    }

value-members =
    { $members ->
        [one] { $members } member
       *[other] { $members } members
    }

value-elements =
    { $elements ->
        [one] { $elements } element
       *[other] { $elements } elements
    }

value-fields =
    { $fields ->
        [one] { $fields } field
       *[other] { $fields } fields
    }

value-tombstones =
    { $tombstones ->
        [one] { $tombstones } tombstone
       *[other] { $tombstones } tombstones
    }

value-sets =
    { $sets ->
        [one] { $sets } set
       *[other] { $sets } sets
    }

value-levels =
    { $levels ->
        [one] { $levels } level
       *[other] { $levels } levels
    }

value-hops =
    { $hops ->
        [one] { $hops } hop
       *[other] { $hops } hops
    }

value-sketches =
    { $sketches ->
        [one] { $sketches } HyperLogLog
       *[other] { $sketches } HyperLogLogs
    }
