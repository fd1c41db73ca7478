module options
  logical :: tilted, nudged
  real :: u(8), v(8)
contains
  subroutine set_up()
    read *, tilted, nudged
    if (tilted) error stop 'not on a GPU'
  end subroutine

  ! Nothing calls it, so it refuses nothing.
  subroutine set_up_nesting()
    if (nudged) error stop 'not with nesting'
  end subroutine
end module

program model
  use options
  call set_up()
  !$acc enter data create(u, v)
  !$acc kernels
  u = 1
  v = 2
  !$acc end kernels
  if (tilted) print *, u
  if (nudged) print *, v ! warning: stale-copy
end program
