## A number with its noun, for the sentences about values. Each reads the argument of that name.

value-bytes = { $bytes }바이트

value-members = 멤버 { $members }개

value-elements = 원소 { $elements }개

value-fields = 필드 { $fields }개

value-tombstones = 묘비 { $tombstones }개

value-sets = 집합 { $sets }개

value-levels = 레벨 { $levels }개

value-hops = { $hops }번

value-sketches = HyperLogLog { $sketches }개
