# expect: unchanged
