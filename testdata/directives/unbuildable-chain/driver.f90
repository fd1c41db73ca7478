subroutine driver(a)
  use physics
  real :: a(9, 9)
  integer :: i
  !$acc parallel loop copy(a)
  do i = 1, 9
    call column(a(:, i), 9) ! error: missing-routine
  end do
end subroutine
