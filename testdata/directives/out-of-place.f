!$acc declare create(table) ! error: invalid-directive
      subroutine push(a, b, c)
      real a(9), b(9), c(9)
!$acc update device(a, b
!$acc& c) ! error: invalid-directive
      end
