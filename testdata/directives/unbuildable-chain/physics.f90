module physics
contains
  subroutine column(a, n)
    integer :: n
    real :: a(n)
    call level(a, n)
  end subroutine

  ! It is no device code while its caller cannot be built for the device.
  subroutine level(a, n)
    integer :: n
    real :: a(n), work(n)
    work = a
    a = work
  end subroutine
end module
