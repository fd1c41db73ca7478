! The last `stop` in the text is not the one that a run comes to.
program model
  real :: a(8)
  read (*, *, err=9) a
  !$acc enter data copyin(a)
  !$acc kernels
  a = 2*a
  !$acc end kernels
  if (a(1) > 0) print *, 'positive' ! warning: stale-copy
  stop
9 stop 1
end program
