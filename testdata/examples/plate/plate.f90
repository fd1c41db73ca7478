! A metal plate that is heated along one edge, for a CPU.
program plate
  use conduction
  implicit none
  integer, parameter :: n = 512
  real(8) :: heat(n, n), next(n, n), change
  integer :: step

  heat = 0
  heat(:, 1) = 100
  do step = 1, 2000
    call conduct(n, heat, next, change)
    if (mod(step, 500) == 0) call report(step, heat, change)
  end do
end program
