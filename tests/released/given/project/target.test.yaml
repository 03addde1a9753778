target: disc:plain
tests:
  prints the count: {call: start, output: [COUNT]}
