! flags: --compiler gfortran
module gas
  real :: gamma, table(3)
  !$acc declare create(gamma, table)
end module

subroutine weigh(u)
  use gas
  real, parameter :: w(3) = [1, 2, 1]
  real :: u(3)
  gamma = 1.4
  table = 1
  !$acc update device(gamma) ! warning: unsupported-on-target
  !$acc update device(table(:))
  !$acc parallel loop
  do i = 1, 3
    u(i) = u(i) * w(i) ! warning: unsupported-on-target
  end do
  !$acc parallel loop
  do i = 1, 3
    u(i) = u(i) * w(2) + table(i) * gamma
  end do
end subroutine
