module mixture
contains
  subroutine viscosity(re)
    !$acc routine seq
    real, intent(out) :: re(2)
#ifdef SOLVER
    re = 1
#endif
  end subroutine
end module

subroutine limit(a)
  use mixture
  real :: a(100), re(2)
  integer :: i
  !$acc parallel loop private(re) copy(a)
  do i = 1, 100
    call viscosity(re)
    a(i) = re(1)
  end do
end subroutine
