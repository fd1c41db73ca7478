module physics
contains
  subroutine column(a, n)
    integer :: n
    real :: a(n)
    real :: copy(n) ! note: automatic-array
    copy = a
    call level(copy, n)
  end subroutine

  ! It is no device code while its caller cannot be built for the device.
  subroutine level(a, n)
    integer :: n
    real :: a(n), work(n)
    work = a
    a = work
  end subroutine
end module
