! The caller is free to use a result, whether or not this program does.
subroutine fill(a)
  real, intent(out) :: a(8)
  !$acc kernels create(a) ! warning: stale-copy
  a = 1
  !$acc end kernels
end subroutine

program caller
  real :: a(8)
  call fill(a)
end program
