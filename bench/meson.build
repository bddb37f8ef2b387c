executable('digit-loop', 'digit_loop.c', override_options: 'optimization=2')
executable('mark-cost', 'mark_cost.c', dependencies: profmark)
executable('flush-cost', 'flush_cost.c', dependencies: profmark)
