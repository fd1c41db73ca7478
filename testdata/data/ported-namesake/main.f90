! Of two modules with one name, a GPU build takes the ported one.
program model
  use kernels
  real :: a(8)
  !$acc data copyout(a)
  !$acc kernels
  a = 1
  !$acc end kernels
  call double(a)
  !$acc end data
  print *, a
end program
