program twice
  real :: a(8), b(8)
  a = 0
  !$acc data create(a)
  !$acc kernels
  a = 1
  !$acc end kernels
  !$acc end data
  !$acc kernels copyin(a) copyout(b)
  b = a ! warning: stale-copy
  !$acc end kernels
  print *, b
end program
