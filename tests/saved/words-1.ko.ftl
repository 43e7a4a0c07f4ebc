# A teacher's own sentence.
language-current = 현재 언어: { JOSA($name, "언어", "가") } 켜져 있습니다.
