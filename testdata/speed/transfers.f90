! flags: --extend-select speed
module tank
  real :: level(50000), inflow(50000), shown(50000)
contains
  subroutine fill(x)
    real :: x(50000)
    !$acc kernels
    x = x + 1
    !$acc end kernels
  end subroutine
end module

program run
  use tank
  level = 0
  inflow = 0
  shown = 0
  do step = 1, 100
    call fill(level) ! note: repeated-transfer
  end do
  do step = 1, 100
    call fill(shown) ! note: repeated-transfer
    print *, shown(1)
  end do
  !$acc data copy(inflow)
  do step = 1, 100
    call fill(inflow)
  end do
  !$acc update self(inflow)
  print *, inflow(1)
  !$acc update self(inflow) ! note: needless-transfer
  !$acc end data
end program
